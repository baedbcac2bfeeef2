import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n";
import { useOnItsOwn } from "../offline/reach";
import { request } from "./api";
import { LinkField, reachableOrigin } from "./LinkField";

const QUIET_ZONE = 3;

export function QrCode({ text }: { text: string }) {
  const [rows, setRows] = useState<string[]>([]);
  useEffect(() => {
    // A failure is ignored, since people can still use the link or the typed code.
    request<string[]>("POST", "/page/qr", { body: { text }, retry: true }).then(setRows, () => {});
  }, [text]);
  const squares = rows.flatMap((row, y) => [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const size = rows.length + 2 * QUIET_ZONE;
  return (
    <svg class="qr" viewBox={`${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`} role="img" aria-label={t("invite.qr")}>
      <path d={squares.join("")} />
    </svg>
  );
}

/** The address of one of this server's pages, as a QR code and as text to copy. */
export function SharedLink({ path }: { path: string }) {
  const [origin, alone] = [reachableOrigin(), useOnItsOwn()];
  const link = (origin ?? location.origin) + path;
  return (
    <div class="stack shared-link">
      {origin && !alone && <QrCode key={link} text={link} />}
      <LinkField link={link} />
    </div>
  );
}
