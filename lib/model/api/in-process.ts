/** Answers an API request without a socket. */
export type InProcessApi = (request: Request) => Promise<Response>;

// Next gives pages their own copy of every module, so the server's API reaches them through a global symbol.
const KEY = Symbol.for("missiondeck.api");
const holder: typeof globalThis & { [KEY]?: InProcessApi } = globalThis;

export function provideInProcessApi(api: InProcessApi): void {
  holder[KEY] = api;
}

export function inProcessApi(): InProcessApi {
  const api = holder[KEY];
  if (!api) throw new Error("Pages are served by `missiondeck serve`, not by Next's own server.");
  return api;
}
