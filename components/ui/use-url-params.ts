import { useSearchParams } from "next/navigation";
import { queryString, type UrlParams } from "./url-params";

const read = (search: URLSearchParams): UrlParams =>
  Object.fromEntries([...search.keys()].map((name) => [name, search.get(name) || undefined]));

/** Changes the address in place, without asking the server for the page again. Undefined removes a name. */
export function setUrlParams(changes: UrlParams): void {
  const params = { ...read(new URLSearchParams(location.search)), ...changes };
  history.replaceState(null, "", `${location.pathname}${queryString(params)}`);
}

export const useUrlParams = (): UrlParams => read(useSearchParams());
