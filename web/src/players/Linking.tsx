import { useEffect, useId, useState } from "preact/hooks";
import { t } from "../i18n";
import { explain, nameOf, refusal } from "../i18n/words";
import { replaceAddress } from "../shared/back";
import { Dialog } from "../shared/Dialog";
import { Form } from "../shared/fields";
import { toast } from "../shared/Toasts";
import type { Sent } from "../shared/types";
import { Face } from "./Face";
import { follow, type Link, lookUp, readLink } from "./links";
import { me } from "./me";

type Owner = Sent["LinkOwner"];

/** The box for another device's code or a recovery link. It also follows one in the page's address. */
export function Linking() {
  const id = useId();
  const [typed, setTyped] = useState("");
  const [problem, setProblem] = useState("");
  const [asking, setAsking] = useState<{ link: Link; owner: Owner } | null>(null);
  // The address keeps its secret until the end, so that a reload carries on.
  const end = (problem = "") => {
    replaceAddress("/me");
    setAsking(null);
    setProblem(problem);
  };
  const failWith = (text: string) => {
    end(text);
    document.getElementById(id)?.focus();
  };
  const fail = (error: unknown) => failWith(explain(error));
  const succeed = () => {
    end();
    setTyped("");
    toast(t("link.done"));
  };
  const open = async (text: string) => {
    const link = readLink(text);
    if (!link) return failWith(refusal("no_such_code", {}));
    const owner = await lookUp(link);
    if (owner.id === me.get()?.id) succeed();
    else setAsking({ link, owner });
  };
  useEffect(() => {
    const openAddress = () => /^#(code|recover)=/.test(location.hash) && open(location.hash).catch(fail);
    openAddress();
    addEventListener("hashchange", openAddress);
    return () => removeEventListener("hashchange", openAddress);
  }, []);
  return (
    <>
      <Form class="linking" onSubmit={() => open(typed).catch(fail)}>
        <label class="label" for={id}>
          {t("link.label")}
        </label>
        <div class="row">
          <input
            id={id}
            type="text"
            value={typed}
            placeholder={t("link.placeholder")}
            aria-invalid={problem !== ""}
            aria-describedby={`${id}-problem`}
            autocapitalize="characters"
            autocomplete="off"
            spellcheck={false}
            onInput={(event) => {
              setTyped(event.currentTarget.value);
              setProblem("");
            }}
          />
          <button type="submit" class="button" disabled={!typed.trim()}>
            {t("link.use")}
          </button>
        </div>
        <p id={`${id}-problem`} class="error" role="alert">
          {problem}
        </p>
      </Form>
      {asking && (
        <IsThisYou
          owner={asking.owner}
          onYes={() => follow(asking.link, asking.owner).then(succeed, fail)}
          onNo={() => end()}
        />
      )}
    </>
  );
}

/** It is always asked, or a link from a stranger could hand them this device's matches. */
function IsThisYou({ owner, onYes, onNo }: { owner: Owner; onYes: () => void; onNo: () => void }) {
  const [former] = useState(me.get());
  const [sending, setSending] = useState(false);
  const yes = () => {
    setSending(true);
    onYes();
  };
  const footer = (
    <div class="row spread">
      <button type="button" class="button" disabled={sending} onClick={onNo}>
        {t("common.cancel")}
      </button>
      <button type="button" class="button primary" disabled={sending} onClick={yes}>
        {t("link.yes")}
      </button>
    </div>
  );
  return (
    <Dialog title={t("link.question")} footer={footer} onClose={onNo}>
      <div class="stack">
        <p class="my-name">
          <span class="avatar us">
            <Face face={owner.face} name={owner.name} />
          </span>
          <strong>{nameOf(owner)}</strong>
        </p>
        <p>{t("link.effect")}</p>
        {former && <p class="verdict">{t(owner.merges ? "link.merges" : "link.leaves")}</p>}
      </div>
    </Dialog>
  );
}
