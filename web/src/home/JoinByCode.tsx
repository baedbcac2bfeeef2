import { useEffect, useId, useState } from "preact/hooks";
import { t } from "../i18n";
import { explain, nameOr } from "../i18n/words";
import { replaceAddress } from "../shared/back";
import { Form } from "../shared/fields";
import { Question } from "../shared/Question";
import { type Clash, follow, unfinishedCode } from "./codes";

/** Room for a link, even with the rest of the message that it came in. */
const TYPED_CHARACTERS = 500;

/** The box for a table's code, for one that moves a seat or a player to this device, or for a link that holds any. */
export function JoinByCode() {
  const id = useId();
  const [code, setCode] = useState("");
  const [error, setError] = useState<unknown>(null);
  const [asking, setAsking] = useState<{ clash: Clash; answer: (yes: boolean) => void } | null>(null);
  const [following, setFollowing] = useState<string | null>(null);
  const ask = (clash: Clash) =>
    new Promise<boolean>((answer) => setAsking({ clash, answer })).finally(() => setAsking(null));
  const join = async (typed: string) => {
    setCode(typed);
    setFollowing(typed);
    await follow(typed, ask).catch(setError);
    setFollowing(null);
  };
  useEffect(() => {
    const followScanned = () => {
      const scanned = location.hash.match(/^#code=(\w+)$/)?.[1];
      if (!scanned) return false;
      replaceAddress("/");
      join(scanned);
      return true;
    };
    const unfinished = unfinishedCode();
    if (!followScanned() && unfinished) join(unfinished);
    addEventListener("hashchange", followScanned);
    return () => removeEventListener("hashchange", followScanned);
  }, []);
  return (
    <>
      <Form class="join" onSubmit={() => code.trim() && code !== following && join(code)}>
        <input
          type="text"
          value={code}
          maxLength={TYPED_CHARACTERS}
          placeholder={t("home.code")}
          aria-label={t("home.code")}
          aria-invalid={error !== null}
          aria-describedby={id}
          autocapitalize="characters"
          autocomplete="off"
          spellcheck={false}
          onInput={(event) => {
            setCode(event.currentTarget.value);
            setError(null);
          }}
        />
        <button type="submit" class="button on-felt" disabled={code === following}>
          {t("home.join")}
        </button>
        <p id={id} role="alert">
          {error !== null && explain(error)}
        </p>
      </Form>
      {asking && <ChangeOfSeat {...asking} />}
    </>
  );
}

function ChangeOfSeat({ clash: { held, offered, names }, answer }: { clash: Clash; answer: (yes: boolean) => void }) {
  const text = t("transfer.clash", { held: nameOr(names[held], held), offered: nameOr(names[offered], offered) });
  return <Question title={t("transfer.clash_title")} text={text} yes={t("transfer.clash_yes")} onAnswer={answer} />;
}
