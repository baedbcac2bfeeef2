import { Durable } from "../offline/durable";
import { dropCopy } from "./copies";

/** The sheets that this browser has opened, with the token of those that it may write on. */
export const mySheets = new Durable<Record<string, { token?: string; visited: number }>>("sheets", {});

export function rememberSheet(id: string, token = mySheets.get()[id]?.token): void {
  mySheets.update({ [id]: { token, visited: Date.now() } });
}

export function forgetSheet(id: string): void {
  const { [id]: _, ...others } = mySheets.get();
  mySheets.set(others);
  dropCopy(id);
}
