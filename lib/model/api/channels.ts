import { z } from "zod";
import { instantSchema } from "../source";
import { doneSchema, type Endpoints, pageOf, pageQuerySchema } from "./endpoint";

const httpUrl = z.url({ protocol: /^https?$/, error: "Give an http or https address" });

export const channelInputSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("slack"), url: httpUrl }),
  z.object({
    kind: z.literal("ntfy"),
    /** The server's root, without the topic. */
    url: httpUrl,
    topic: z.string().regex(/^[\w-]{1,64}$/, "Use 1 to 64 letters, digits, hyphens or underscores"),
    token: z
      .string()
      .regex(/^[!-~]+$/, "Paste the token without spaces")
      .optional(),
  }),
  z.object({ kind: z.literal("webhook"), url: httpUrl }),
]);
export type ChannelInput = z.infer<typeof channelInputSchema>;

export const channelSchema = z.object({
  id: z.string(),
  kind: z.enum(["slack", "ntfy", "webhook"]),
  /** The destination with its secret parts left out. */
  label: z.string(),
  /** The destination said that it is gone for good. */
  disabled: z.boolean(),
  pending: z.number(),
  lastSentAt: instantSchema.nullable(),
  lastError: z.string().nullable(),
});
export type Channel = z.infer<typeof channelSchema>;

export const channelEndpoints = {
  "GET /channels": { summary: "List notification channels", query: pageQuerySchema, response: pageOf(channelSchema) },
  "POST /channels": {
    summary: "Add a channel. A webhook's signing secret is shown this once",
    body: channelInputSchema,
    response: channelSchema.extend({ secret: z.string().nullable() }),
    status: 201,
    access: "owner",
  },
  "DELETE /channels/{id}": { summary: "Remove a channel", response: doneSchema, access: "owner" },
  "POST /channels/{id}/test": {
    summary: "Send a test message now",
    response: z.object({ delivered: z.boolean(), error: z.string().nullable() }),
    access: "owner",
  },
} satisfies Endpoints;
