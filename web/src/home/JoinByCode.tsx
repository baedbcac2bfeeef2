import { useEffect, useId, useState } from "preact/hooks";
import { witnessOf } from "../fairness/witness";
import { t } from "../i18n";
import { explain } from "../i18n/words";
import { randomHex, request } from "../shared/api";
import { Form } from "../shared/fields";
import { remember } from "../shared/myTables";
import type { Sent } from "../shared/types";

// A seat's code works only once, except when it is sent again with the same key. So the page keeps one key, and a lost
// answer can be asked for again.
const key = randomHex();

async function follow(code: string): Promise<void> {
  const found = await request<Sent["FoundTable"]>("POST", "/page/codes", { body: { code, key }, retry: true });
  if (found.token) {
    witnessOf(found.id).leaveSeat();
    remember(found.id, { token: found.token });
  }
  if (found.host_token) remember(found.id, { hostToken: found.host_token });
  location.assign(`/t/${found.id}`);
}

/** The box for a table's code, or for the code that moves a seat to this device. */
export function JoinByCode() {
  const id = useId();
  const [code, setCode] = useState("");
  const [error, setError] = useState<unknown>(null);
  useEffect(() => {
    const followScanned = () => {
      const scanned = location.hash.match(/^#code=(\w+)$/)?.[1];
      if (!scanned) return;
      history.replaceState(null, "", "/");
      setCode(scanned);
      follow(scanned).catch(setError);
    };
    followScanned();
    addEventListener("hashchange", followScanned);
    return () => removeEventListener("hashchange", followScanned);
  }, []);
  return (
    <Form class="join" onSubmit={() => code.trim() && follow(code).catch(setError)}>
      <input
        type="text"
        value={code}
        maxLength={32}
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
      <button type="submit" class="button on-felt">
        {t("home.join")}
      </button>
      <p id={id} role="alert">
        {error !== null && explain(error)}
      </p>
    </Form>
  );
}
