import type { channelEndpoints } from "../../model/api/channels";
import { addChannel, describeChannels } from "../../notify/channels";
import { removeChannel } from "../../store/channels";
import { pageFrom } from "../../store/page";
import { DONE, type HandlersOf } from "../handler";

export const channelHandlers: HandlersOf<typeof channelEndpoints> = {
  "GET /channels": async ({ store, query }) => pageFrom(query, await describeChannels(store)),

  "POST /channels": ({ store, body }) => addChannel(store, body),

  async "DELETE /channels/{id}"({ store, params }) {
    await removeChannel(store, params.id);
    return DONE;
  },

  "POST /channels/{id}/test": ({ notifier, params }) => notifier.test(params.id),
};
