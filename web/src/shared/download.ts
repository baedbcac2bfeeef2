import { request } from "./api";
import { tokenFor } from "./myTables";

export function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function downloadRecord(tableId: string, match: number): Promise<void> {
  const record = await request("GET", `/api/tables/${tableId}/record?match=${match}`, { token: tokenFor(tableId) });
  download(`coinche-${tableId.slice(0, 6)}-${match}.json`, `${JSON.stringify(record, null, 2)}\n`);
}
