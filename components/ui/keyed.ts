/** Pairs each item with a React key made from its content. Imported lists have no ids, and may repeat an item. */
export function keyed<Item>(items: readonly Item[], nameOf: (item: Item) => string): [string, Item][] {
  const seen = new Map<string, number>();
  return items.map((item) => {
    const name = nameOf(item);
    const count = seen.get(name) ?? 0;
    seen.set(name, count + 1);
    return [`${count}:${name}`, item];
  });
}
