/** A page's query string, with the first value of each name and no empty ones. */
export type UrlParams = Record<string, string | undefined>;

/** What Next hands a page. */
export type PageProps<Params = unknown> = {
  params: Promise<Params>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
};

export async function urlParamsOf({ searchParams }: PageProps): Promise<UrlParams> {
  const entries = Object.entries(await searchParams).map(([name, values]) => [name, [values].flat()[0] || undefined]);
  return Object.fromEntries(entries);
}

/** The value if the table has it as a key, so that a mistyped address falls back to the default. */
export function oneOf<Key extends string>(table: Record<Key, unknown>, value: string | undefined): Key | undefined {
  return Object.keys(table).find((key): key is Key => key === value);
}

/** "?a=1", without the empty values; "" when none is left. */
export function queryString(params: UrlParams): string {
  const pairs = Object.entries(params).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : "";
}
