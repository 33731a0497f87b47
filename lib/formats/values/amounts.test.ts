import { expect, it } from "vitest";
import { readMinutes, readMoney, readNumber, readPercent } from "./amounts";

it.each([
  ["7", 7],
  ["7/12 tasks", 7],
  ["1,200", 1200],
  ["1 200", 1200],
  ["1,200.50", 1200.5],
  ["1.200,50", 1200.5],
  ["12,5", 12.5],
  ["many", null],
])("reads the number in %j", (text, number) => expect(readNumber(text)).toBe(number));

it.each([
  ["[████░░░░░░] 40%", 40],
  ["2 of 3 (66,7 %)", 66.7],
  ["140%", null],
  ["3/6 tasks", null],
])("reads the percentage in %j", (text, percent) => expect(readPercent(text)).toBe(percent));

it.each([
  ["$1,250.00", 1250],
  ["~$15-25 (set-up)", 25],
  ["$40 - 80% of the budget", 40],
  ["1.5k USD", 1500],
  ["120K tokens, $18", 18],
  ["TBD", null],
])("reads the sum in %j", (text, sum) => expect(readMoney(text)).toBe(sum));

it.each([
  ["1 hours 20 minutes", 80],
  ["45 minutes", 45],
  ["1h20m", 80],
  ["1.5 hrs", 90],
  ["1:20", 80],
  ["80", 80],
  ["a while", null],
])("reads the duration %j", (text, minutes) => expect(readMinutes(text)).toBe(minutes));
