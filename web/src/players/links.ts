// The two ways in which a device becomes another's player: a short code, and a recovery link.

import { fates } from "../offline/fates";
import { latinDigits } from "../rules/digits";
import { request } from "../shared/api";
import { setup } from "../shared/setup";
import type { Sent } from "../shared/types";
import { dropHoldings, takeIn } from "./holdings";
import { becomePlayer, knowMe, me } from "./me";

export type Link = Sent["Presented"];

/** The recovery link or the device's code in what was typed, pasted or opened, if it holds one. */
export function readLink(typed: string): Link | null {
  const recovery = typed.match(/#recover=([\w-]{1,128})/)?.[1];
  if (recovery) return { kind: "recovery", secret: recovery };
  // Digits may be typed in Persian, and an address could not carry those as they are.
  const code = latinDigits(typed.match(/#code=(\w+)/i)?.[1] ?? typed).replace(/[^a-z\d]/gi, "");
  return code.length === setup.device_code_length ? { kind: "code", secret: code } : null;
}

export function routeOf({ kind, secret }: Link): string {
  return `/me#${kind === "code" ? "code" : "recover"}=${secret}`;
}

export async function lookUp(body: Link): Promise<Sent["LinkOwner"]> {
  // What this browser holds must be its player's first, since the question to ask depends on it.
  await takeIn();
  return request("POST", "/page/me/link/look", { body, retry: true });
}

export async function follow(body: Link, { merges }: Sent["LinkOwner"]): Promise<void> {
  const former = me.get()?.id;
  await becomePlayer();
  const heir = await request<Sent["Profile"]>("POST", "/page/me/link", { body, retry: true });
  // The matches that were played here go with the rest.
  if (merges || !former) fates.update({ player: heir.id });
  knowMe(heir);
  if (former && !merges) dropHoldings(former);
}
