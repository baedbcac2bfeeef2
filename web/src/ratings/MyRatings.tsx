import { useState } from "preact/hooks";
import { t } from "../i18n";
import { GAMES } from "../rules/games";
import { gameName } from "../rules/words";
import { request } from "../shared/api";
import { useFetched } from "../shared/fetched";
import { Switch } from "../shared/fields";
import { attempt } from "../shared/Toasts";
import type { Sent } from "../shared/types";
import { Rating } from "./Rating";

type Mine = Sent["MyRatings"];
const PATH = "/page/me/ratings";

/** A panel for a browser that has a player. The leaderboard gives `onListed`; any other page gets a link to it. */
export function MyRatings({ onListed }: { onListed?: () => void }) {
  const [fetched, notice] = useFetched<Mine>(PATH);
  const [changed, setChanged] = useState<Mine | null>(null);
  const mine = changed ?? fetched;
  const list = async (listed: boolean) => {
    setChanged(await request<Mine>("PUT", PATH, { body: { listed }, retry: true }));
    onListed?.();
  };
  return (
    <section class="paper panel stack" aria-labelledby="my-ratings">
      <h2 id="my-ratings">{t("rating.mine")}</h2>
      {mine ? (
        <>
          <dl class="my-ratings">
            {GAMES.map((game) => (
              <div key={game} data-rating={game}>
                <dt>{gameName(game)}</dt>
                <InGame rating={mine.ratings[game]} />
              </div>
            ))}
          </dl>
          <p class="help">{t("rating.help")}</p>
          <Switch
            label={t("rating.list_me")}
            help={t("rating.list_me_help")}
            on={mine.listed}
            onChange={(listed) => attempt(list(listed))}
          />
        </>
      ) : (
        <p role="status">{notice}</p>
      )}
      {!onListed && (
        <a class="button" href="/leaderboard">
          {t("leaderboard.title")}
        </a>
      )}
    </section>
  );
}

function InGame({ rating }: { rating?: Sent["ShownRating"] }) {
  if (!rating) return <dd class="help">{t("rating.none")}</dd>;
  return (
    <dd>
      <Rating {...rating} />
      <span class="help">{t("rating.matches", { count: rating.matches })}</span>
    </dd>
  );
}
