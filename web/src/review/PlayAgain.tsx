import { useState } from "preact/hooks";
import { ActionLabel } from "../cards/labels";
import { playGivenDeal } from "../coach/givenDeal";
import { t } from "../i18n";
import { shortName } from "../i18n/words";
import { becomePlayer } from "../players/me";
import { request } from "../shared/api";
import { Dialog } from "../shared/Dialog";
import { Choice } from "../shared/fields";
import { Icon } from "../shared/Icon";
import { LinkField, OnlyHere, reachableOrigin } from "../shared/LinkField";
import { useLeaving } from "../shared/leaving";
import { SEATS } from "../shared/seats";
import { attempt } from "../shared/Toasts";
import type { Seat, Sent } from "../shared/types";
import { addressHere } from "./address";
import { type Shown, useReview } from "./context";
import { byWhom } from "./reader";

interface Props {
  shown: Shown;
  step: number;
}

export function PlayAgain(props: Props) {
  const [opened, open] = useState<"retry" | "share" | null>(null);
  const { contents } = useReview();
  return (
    <div class="row spread again">
      <button type="button" class="button primary" data-open="retry" onClick={() => open("retry")}>
        <Icon name="undo" /> {t("retry.title")}
      </button>
      {contents.may_share && (
        <button type="button" class="button on-felt" data-open="share" onClick={() => open("share")}>
          <Icon name="upload" /> {t("share.title")}
        </button>
      )}
      {opened && (
        <Dialog title={t(`${opened}.title`)} onClose={() => open(null)}>
          {opened === "retry" ? <Retry {...props} /> : <Share path={props.shown.path} />}
        </Dialog>
      )}
    </div>
  );
}

function SeatChoice(props: { label: string; value: Seat; onChange: (seat: Seat) => void }) {
  const { names } = useReview();
  return <Choice {...props} values={SEATS} name={(seat) => shortName(names, seat)} />;
}

/** The form to play a deal again. Play resumes just before the action on show, since that is the one to improve on. */
function Retry({ shown: { path, deal, place }, step }: Props) {
  const reader = useReview();
  const move = deal.actions[step - 1];
  const [seat, setSeat] = useState(move?.seat ?? reader.viewer);
  const [leaving, leave] = useLeaving();
  const back = addressHere(place.seat, place.spot);
  const play = () =>
    leave(playGivenDeal(`${path}/retry`, seat, { seat, kept: Math.max(0, step - 1) }, { review: back }));
  return (
    <div class="stack">
      <p>
        {move ? t("retry.before", { name: byWhom(reader, move.seat, move.standIn) }) : t("retry.start")}{" "}
        {move && <ActionLabel action={move.action} />}
        <span class="help">{t("retry.help")}</span>
      </p>
      <SeatChoice label={t("retry.seat")} value={seat} onChange={setSeat} />
      <button type="button" class="button primary" disabled={leaving} onClick={play}>
        {t("home.play")}
      </button>
    </div>
  );
}

function Share({ path }: { path: string }) {
  const [seat, setSeat] = useState(useReview().viewer);
  const [links, setLinks] = useState<Partial<Record<Seat, string>>>({});
  const make = async () => {
    await becomePlayer();
    const { id } = await request<Sent["SharedLink"]>("POST", `${path}/share`, { body: { seat }, retry: true });
    setLinks((made) => ({ ...made, [seat]: `${reachableOrigin() ?? location.origin}/deal/${id}` }));
  };
  const link = links[seat];
  return (
    <div class="stack">
      <p>{t("share.help")}</p>
      <SeatChoice label={t("share.seat")} value={seat} onChange={setSeat} />
      {link ? (
        <>
          <LinkField link={link} />
          <OnlyHere />
          <a class="button" href={new URL(link).pathname}>
            {t("friends.follow")}
          </a>
        </>
      ) : (
        <button type="button" class="button primary" onClick={() => attempt(make())}>
          {t("share.make")}
        </button>
      )}
    </div>
  );
}
