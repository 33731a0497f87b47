import type { Page, PageQuery } from "../model/api/endpoint";

/** A cursor is the number of items before the page. */
export const rangeOf = ({ limit, cursor }: PageQuery): { skip: number; take: number } => ({
  skip: Number(cursor ?? 0),
  take: limit,
});

export function pageWith<Item>(query: PageQuery, items: Item[], total: number): Page<Item> {
  const next = rangeOf(query).skip + query.limit;
  return { items, total, nextCursor: next < total ? String(next) : null };
}

/** For lists that are short enough to load whole. */
export function pageFrom<Item>(query: PageQuery, all: readonly Item[]): Page<Item> {
  const { skip, take } = rangeOf(query);
  return pageWith(query, all.slice(skip, skip + take), all.length);
}
