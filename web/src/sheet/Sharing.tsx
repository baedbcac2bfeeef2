import { useState } from "preact/hooks";
import { t } from "../i18n";
import { Dialog } from "../shared/Dialog";
import { Choice, Confirmed } from "../shared/fields";
import { OnlyHere } from "../shared/LinkField";
import { SharedLink } from "../shared/QrCode";
import { useValue } from "../shared/store";
import { unopened } from "./copies";
import type { Keeper } from "./keeper";

export function Sharing({ keeper, onClose }: { keeper: Keeper; onClose: () => void }) {
  const [chosen, choose] = useState<"follow" | "write">("follow");
  const withdrawing = useValue(keeper.link.withdrawing).key !== undefined;
  // In a concours the token is the team's own, which its opponents must not be given.
  const token = keeper.sheet.get()?.meeting ? undefined : keeper.token;
  const unsent = useValue(unopened)[keeper.id] !== undefined;
  const right = token ? chosen : "follow";
  return (
    <Dialog title={t("sheet.share")} onClose={onClose}>
      <div class="stack">
        <OnlyHere />
        {unsent && <p class="verdict">{t("sheet.share_later")}</p>}
        {token && (
          <Choice
            label={t("invite.link")}
            value={right}
            values={["follow", "write"] as const}
            name={(each) => t(`sheet.${each}`)}
            onChange={choose}
          />
        )}
        <p>{t(`sheet.${right}.help`)}</p>
        {right === "follow" && <SharedLink path={`/sheet/${keeper.id}`} />}
        {right === "write" && withdrawing && <p role="status">{t("sheet.withdrawing")}</p>}
        {right === "write" && !withdrawing && (
          <>
            <SharedLink path={`/sheet/${keeper.id}#write=${token}`} />
            <Confirmed question={t("sheet.withdraw.question")} onConfirm={() => keeper.link.withdraw()}>
              {t("sheet.withdraw")}
            </Confirmed>
          </>
        )}
      </div>
    </Dialog>
  );
}
