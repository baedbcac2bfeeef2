import { t } from "../i18n";
import { LinkField, OnlyHere, reachableOrigin } from "../shared/LinkField";
import { QrCode } from "../shared/QrCode";
import { serverNow } from "../shared/setup";
import { useTable } from "../table/context";

export function WayIn({ path, code, help }: { path: string; code: string | null; help: string }) {
  const origin = reachableOrigin();
  const link = (origin ?? location.origin) + path;
  return (
    <>
      <OnlyHere />
      <div class="way-in">
        {origin && <QrCode text={link} />}
        {code && (
          <p>
            <strong class="code" dir="ltr">
              {code.match(/.{4}$|.{1,3}/g)?.join(" ")}
            </strong>
            <span class="help">{help}</span>
            <span class="help" dir="ltr">
              {new URL(link).host}
            </span>
          </p>
        )}
      </div>
      <LinkField link={link} />
    </>
  );
}

export function Invitation() {
  const { id, page } = useTable().view;
  return (
    <WayIn path={`/t/${id}`} code={serverNow() < page.code_expires ? page.code : null} help={t("invite.code_help")} />
  );
}

/** The code that moves a seat. In the link it comes after the #, which browsers never send, so no log records it. */
export function SeatCode({ code, life }: { code: string; life: number }) {
  return (
    <div class="stack">
      <p>{t("transfer.help", { minutes: Math.round(life / 60) })}</p>
      <WayIn path={`/#code=${code}`} code={code} help={t("invite.code_help")} />
    </div>
  );
}
