import { onTestFinished } from "vitest";
import type { Store } from "../../store/db";
import { addFolder } from "../../store/settings";
import { caughtUp } from "../../sync/history/scratch";
import { API_PREFIX, createApi } from "../api";
import { startServices } from "../services";

const ORIGIN = "http://127.0.0.1";
const TOKEN = "for-tests";

/** For tests: a server's API without its port, once it has caught up with its folders and their commits. */
export async function scratchApi(store: Store, folders: readonly string[], machineId = "laptop") {
  for (const folder of folders) await addFolder(store, machineId, folder, "watch");
  const options = {
    ...{ host: "127.0.0.1", publicUrl: null, readOnly: false, poll: false, demo: false },
    ...{ machine: { id: machineId, name: machineId }, token: TOKEN, ownerName: "founder" },
  };
  const { services, imported, stop } = await startServices(store, options, ORIGIN);
  onTestFinished(stop);
  await imported;
  await caughtUp(services.sync);
  const api = createApi(services);
  const headers = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" };
  const send = (path: string, init?: RequestInit) => api(new Request(ORIGIN + API_PREFIX + path, { headers, ...init }));
  const get = async (path: string) => (await send(path)).json();
  /** Answers the gate that has waited longest. */
  async function answer(verdict: string, feedback?: string) {
    const [{ id, fingerprint }] = (await get("/gates?view=all")).items;
    const body = JSON.stringify({ verdict, feedback, fingerprint });
    return (await send(`/gates/${id}/verdicts`, { method: "POST", body })).json();
  }
  return { send, get, answer, stop };
}
