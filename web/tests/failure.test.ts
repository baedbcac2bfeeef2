import { expect, test } from "vitest";
import { Failure } from "../src/shared/failure";

test("a page asks again when the database is down, but not when the server is full", () => {
  const retried = (reason: string) => new Failure(503, "", reason).temporary;
  expect([retried("database_unavailable"), retried("no_room_for_tables")]).toEqual([true, false]);
});
