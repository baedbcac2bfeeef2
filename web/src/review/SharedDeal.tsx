import { playGivenDeal } from "../coach/givenDeal";
import { Friends } from "../daily/Friends";
import { MyShares } from "../daily/MyShares";
import { t } from "../i18n";
import { RulesInForce } from "../rules/RulesInForce";
import { goTo } from "../shared/addresses";
import { useFetched } from "../shared/fetched";
import { ownName } from "../shared/fields";
import { LinkField, reachableOrigin } from "../shared/LinkField";
import { useLeaving } from "../shared/leaving";
import { remember } from "../shared/myTables";
import { NoticePage, PageHeader } from "../shared/PageHeader";
import { settings } from "../shared/settings";
import { useValue } from "../shared/store";
import type { Seat, Sent } from "../shared/types";

/** The page that a shared deal's link opens. It is never told the cards, nor any result before its reader has played. */
export function SharedDeal({ id }: { id: string }) {
  const [terms, notice] = useFetched<Sent["SharedTerms"]>(`/page/shares/${id}`);
  const [results, trouble] = useFetched<Sent["SharedResults"]>(`/page/shares/${id}/results`);
  if (!terms || !results) return <NoticePage text={notice || trouble} />;
  const { yours, original, friends, unfinished } = results;
  return (
    <main class="study narrow">
      <PageHeader title={t(yours ? "friends.yours" : "share.received")} />
      {original && <Friends seat={terms.seat} original={original} friends={friends} />}
      <section class="paper panel stack">
        {!original && <p>{t("share.invitation", { seat: t(`seat.${terms.seat}`) })}</p>}
        {!original && <ShownName />}
        {yours && <LinkField link={`${reachableOrigin() ?? location.origin}/deal/${id}`} />}
        <PlayButton id={id} seat={terms.seat} known={Boolean(original)} unfinished={unfinished} />
      </section>
      {yours && <MyShares besides={id} />}
      <section class="paper panel stack">
        <h2>{t("rules.in_force")}</h2>
        <RulesInForce rules={terms.rules} />
      </section>
    </main>
  );
}

/** The name that the others will see, which taking the seat gives to the player. It may stay blank. */
function ShownName() {
  return (
    <label class="name-field">
      <span class="label">{t("lobby.name")}</span>
      <input {...ownName(useValue(settings).name, (name) => settings.update({ name }))} />
      <span class="help">{t("friends.told")}</span>
    </label>
  );
}

interface PlayProps {
  id: string;
  seat: Seat;
  /** Whether the reader has seen the cards. */
  known: boolean;
  unfinished: string | null;
}

function PlayButton({ id, seat, known, unfinished }: PlayProps) {
  const [leaving, leave] = useLeaving();
  const play = async () => {
    if (unfinished) {
      remember(unfinished, { share: id });
      return goTo(`/t/${unfinished}`);
    }
    await playGivenDeal(`/page/shares/${id}/play`, seat, {}, { share: id });
  };
  return (
    <button type="button" class={known ? "button" : "button primary"} disabled={leaving} onClick={() => leave(play())}>
      {t(known ? "friends.again" : unfinished ? "matches.resume" : "home.play")}
    </button>
  );
}
