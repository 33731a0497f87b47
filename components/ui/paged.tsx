import type { InfiniteData, UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Page } from "@/lib/model/api/endpoint";
import { MoreRow } from "./capped-list";
import { Pending } from "./states";

type Props<Item> = {
  query: UseInfiniteQueryResult<InfiniteData<Page<Item>>>;
  idOf: (item: Item) => string;
  empty: ReactNode;
  children: (items: Item[]) => ReactNode;
};

/** A card with the pages of a list loaded so far, or its loading, error or empty state. */
export function Paged<Item>({ query, idOf, empty, children }: Props<Item>): ReactNode {
  const pages = query.data?.pages;
  // When the list grows at its top between two pages, an item comes in both.
  const items = [...new Map(pages?.flatMap((page) => page.items).map((item) => [idOf(item), item])).values()];
  const left = (pages?.[0]?.total ?? 0) - items.length;
  return (
    <div className="card" aria-busy={query.isPlaceholderData}>
      {!pages ? <Pending query={query} /> : items.length === 0 ? empty : children(items)}
      {query.hasNextPage && (
        <MoreRow disabled={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
          {query.isFetchNextPageError
            ? "That did not load. Try again"
            : `Show more (${left.toLocaleString("en")} left)`}
        </MoreRow>
      )}
    </div>
  );
}
