import { request } from "./api";
import { tokenFor } from "./myTables";

/** The name may be anyone's text. What a file system refuses, or what could disguise its ending, becomes a space. */
export function download(name: string, content: string | Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name.replace(/[\\/:*?"<>|\p{Cc}\p{Bidi_Control}\u200c]|^\.+/gu, " ").trim();
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function downloadRecord(tableId: string, match: number): Promise<void> {
  const record = await request("GET", `/api/tables/${tableId}/record?match=${match}`, { token: tokenFor(tableId) });
  download(`coinche-${tableId.slice(0, 6)}-${match}.json`, `${JSON.stringify(record, null, 2)}\n`);
}
