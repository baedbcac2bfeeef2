// The queue of changes to a sheet's lines. Each function returns a new queue, or says something of one.
import { randomHex } from "../shared/api";
import type { Change, Entry, Place } from "./types";

const CLASHES = ["already_entered", "line_changed", "line_removed"];

/** The id of the line that a change is about. A new line takes its change's key as its id. */
export function lineOf(change: Change): string {
  return change.line ?? change.key;
}

/** Whether another writer got there first, so that the change has no place until its writer gives it one. */
export function clashes({ refused }: Change): boolean {
  return refused !== undefined && CLASHES.includes(refused.reason);
}

/** A new line never overtakes a refused one, since the sheet's order is the order of the deals. */
export function nextToSend(changes: Change[]): Change | undefined {
  const held = (at: number) => changes.slice(0, at).some(({ line, refused }) => refused && !line);
  return changes.find(({ line, refused }, at) => !refused && (line || !held(at)));
}

/** A line has one change at most in the queue: a second edits the first, which keeps its turn and its key. */
export function withEntry(changes: Change[], { seen, ahead, line }: Place, entry: Entry | null): Change[] {
  const earlier = changes.filter((change) => lineOf(change) === line).at(-1);
  if (!earlier) return [...changes, { key: randomHex(), seen, ahead, line, entry }];
  const edited: Change = { ...earlier, entry, edited: true, refused: undefined };
  // The writer now has the other's correction before their eyes.
  if (earlier.line && earlier.refused) edited.seen = seen;
  if (entry || earlier.line) return replaced(changes, earlier, edited);
  // The line may have reached the server, with only the answer lost, so the server must be told to remove it.
  return replaced(movedUp(changes, earlier), earlier, { ...edited, line });
}

export function without(changes: Change[], dropped: Change): Change[] {
  // After a clash, the other writer's line takes the dropped one's place, and so the later ones stay where they are.
  const rest = dropped.line || clashes(dropped) ? changes : movedUp(changes, dropped);
  return rest.filter(({ key }) => key !== dropped.key);
}

/** Settles a clash by writing over the other writer's line. */
export function overruling(changes: Change[], ours: Change, line: string, seen: number): Change[] {
  return replaced(changes, ours, { key: randomHex(), seen, line, entry: ours.entry });
}

/** Settles a clash by adding the entry as a deal of its own. The new lines that waited behind it follow it. */
export function appending(changes: Change[], ours: Change, seen: number): Change[] {
  const added: Change = { key: randomHex(), seen, insist: true, entry: ours.entry };
  let ahead = 0;
  return replaced(changes, ours, added).map((change) => (change.line ? change : { ...change, seen, ahead: ahead++ }));
}

export function replaced(changes: Change[], old: Change, fresh: Change): Change[] {
  return changes.map((change) => (change.key === old.key ? fresh : change));
}

function movedUp(changes: Change[], gone: Change): Change[] {
  const from = changes.findIndex(({ key }) => key === gone.key);
  return changes.map((change, at) => (at > from && change.ahead ? { ...change, ahead: change.ahead - 1 } : change));
}
