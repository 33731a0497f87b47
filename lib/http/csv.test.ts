import { expect, it } from "vitest";
import { csvResponse } from "./csv";

const bytesOf = async (cell) => Buffer.from(await csvResponse("a.csv", { A: () => cell }, [{}]).arrayBuffer());

it.each(["=1+1", "+1", "-1", "@A1", " =1", "\t1", "\r1", "\n=1", "\u200b=1", "＝1"])(
  "keeps %j as text",
  async (cell) => {
    expect((await bytesOf(cell)).toString()).toBe(`\uFEFF"A"\r\n"'${cell}"\r\n`);
  },
);

it.each(["a=1", "a;=1", "결제 – café"])("leaves %j as it is, in quotes and in UTF-8", async (cell) => {
  expect((await bytesOf(cell)).toString()).toBe(`\uFEFF"A"\r\n"${cell}"\r\n`);
});
