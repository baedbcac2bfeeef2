import { NoticePage, PageHeader } from "../shared/PageHeader";
import { Draw } from "./Draw";
import { useConcours } from "./following";
import { Standings } from "./Standings";
import { roundName, termsOf } from "./words";

export function PublicPage({ id }: { id: string }) {
  const { view: concours, notice } = useConcours(id);
  if (!concours) return <NoticePage text={notice} />;
  const round = concours.rounds.at(-1);
  return (
    <main class="concours-page">
      <PageHeader title={concours.name} />
      <p>{termsOf(concours)}</p>
      {round && (
        <section class="paper panel stack">
          <h2>{roundName(concours, concours.rounds.length)}</h2>
          <Draw concours={concours} round={round} />
        </section>
      )}
      <section class="paper panel stack">
        <Standings concours={concours} />
      </section>
    </main>
  );
}
