import { printJson } from "../json/editor";
import { daysBefore, hoursBefore, type Sample, type Samples } from "../sample";

type Revision = Sample["revisions"][number];
type Step = { at: Date; draft: string } | { at: Date; response: "approve" | "revise" | "reject"; feedback?: string };

const DRAFTS = ["draft_v1.md", "draft_v2.md", "final.md"];

/** The commits that a workflow's steps leave behind. */
function workflow(folder: string, id: string, startedAt: Date, steps: Step[]): Revision[] {
  const state = {
    workflow_id: id,
    test_scenario: "complex",
    started_at: startedAt.toISOString(),
    current_phase: "phase_1",
    phases_completed: [] as string[],
    revision_count: Object.fromEntries(DRAFTS.map((_, index) => [`phase_${index + 1}`, 0])),
    human_responses: [] as object[],
    feedback_history: [] as object[],
    workflow_status: "initialized",
  };
  let log = "";
  const stateFile = () => ({ [`${folder}/workflow_state.json`]: printJson(state) });
  const started = { at: startedAt, message: `Start ${id}`, files: stateFile() };
  const later = steps.map(({ at, ...step }): Revision => {
    const [phase, index, timestamp] = [state.current_phase, state.phases_completed.length, at.toISOString()];
    if ("draft" in step)
      return { at, message: `Write ${DRAFTS[index]} of ${id}`, files: { [`${folder}/${DRAFTS[index]}`]: step.draft } };
    const { response, feedback } = step;
    state.human_responses.push({
      phase,
      response,
      [response === "reject" ? "reason" : "feedback"]: feedback,
      timestamp,
    });
    if (response === "revise") {
      state.revision_count[phase] = (state.revision_count[phase] ?? 0) + 1;
      state.feedback_history.push({ phase, feedback, revision_number: state.revision_count[phase], timestamp });
    } else if (response === "reject") {
      Object.assign(state, { workflow_status: "terminated", termination_reason: feedback, terminated_at: timestamp });
    } else {
      const last = state.phases_completed.push(phase) === DRAFTS.length;
      Object.assign(
        state,
        last
          ? { workflow_status: "completed" }
          : { workflow_status: "progressing", current_phase: `phase_${index + 2}` },
      );
    }
    log += `[${timestamp}] Phase: ${phase} Response: ${response} Feedback: ${feedback ?? ""}\n`;
    return {
      at,
      message: `Record ${response} for ${id}`,
      files: { ...stateFile(), [`${folder}/response_history.log`]: log },
    };
  });
  return [started, ...later];
}

const OUTLINE = `# Webhooks are here

- Why polling the orders API hurts
- The five events, and how to verify a signature
- What happens when your endpoint is down
`;

const announcement = (opening: string, retries: string): string => `# Webhooks are here

${opening}

## Events

| Event | Sent when | Usual delay |
|---|---|---|
| \`order.created\` | A customer checks out | under 1 s |
| \`order.paid\` | The payment clears | under 1 s |
| \`order.shipped\` | The carrier scans the parcel | up to 5 min |
| \`order.refunded\` | A refund is issued | under 1 s |
| \`stock.low\` | An item falls below its threshold | up to 1 min |

## Verify the signature

\`\`\`ts
import { createHmac, timingSafeEqual } from "node:crypto";

export function isGenuine(body: string, signature: Buffer, secret: string): boolean {
  const expected = createHmac("sha256", secret).update(body).digest();
  return signature.length === expected.length && timingSafeEqual(signature, expected);
}
\`\`\`

## When your endpoint is down

${retries}

## Before publishing

- [x] Code sample run against the sandbox
- [x] Event names match the API reference
- [ ] Screenshot of the delivery log
`;

const SECOND_DRAFT = announcement(
  "We are thrilled to unveil a game-changing way to stay on top of your orders.",
  "We retry failed deliveries for a while.",
);

const REVISED_DRAFT = announcement(
  "Stop polling. From today we call your server within a second of an order changing, on every plan.",
  "We try again after 1 minute, 10 minutes, 1 hour and 12 hours. After that the delivery stays in the log for 30 days, and you can send it again with one click.",
);

const pricing = (more: string): string => `# Simpler pricing

From next month there are two plans instead of five.

| Plan | Orders a month | Price |
|---|---|---|
| Starter | 500 | $19 |
| Growth | 10,000 | $79 |
${more}`;

const PRICE_PROMISE = "\nIf you are a customer today, your price stays as it is for twelve months.\n";

export const samples: Samples = (now) => {
  const day = (days: number) => daysBefore(now, days);
  const revisions = [
    ...workflow(".claude/content/pricing", "Pricing change email", day(48), [
      { at: day(47.9), draft: pricing("") },
      { at: day(47), response: "revise", feedback: "Say what happens to existing customers." },
      { at: day(46.8), draft: pricing(PRICE_PROMISE) },
      { at: day(45), response: "approve" },
      { at: day(44.7), draft: pricing(`${PRICE_PROMISE}\nReply to this email with any question.\n`) },
      { at: day(43), response: "approve" },
      { at: day(42.9), draft: pricing(`${PRICE_PROMISE}\nQuestions? Reply, and the founder will answer.\n`) },
      { at: day(41), response: "approve", feedback: "Send it on a weekday morning." },
    ]),
    ...workflow(".claude/content/comparison", "Comparison page", day(26), [
      { at: day(25.8), draft: "# How we compare\n\nA feature-by-feature table against three other order systems.\n" },
      { at: day(24), response: "reject", feedback: "We could not keep claims about other products true." },
    ]),
    ...workflow(".claude/testing/human_in_loop", "Webhooks announcement", day(5), [
      { at: day(4.9), draft: OUTLINE },
      { at: day(4), response: "approve" },
      { at: day(3.7), draft: SECOND_DRAFT },
      { at: day(1), response: "revise", feedback: "Drop the hype in the opening, and give the real retry schedule." },
      { at: hoursBefore(now, 3), draft: REVISED_DRAFT },
    ]),
  ];
  return [{ project: "parcel-blog", revisions }];
};
