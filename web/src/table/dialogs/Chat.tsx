import { useEffect, useRef, useState } from "preact/hooks";
import { listOf, t, tCode } from "../../i18n";
import { nameOr, shortName } from "../../i18n/words";
import { Form, Switch } from "../../shared/fields";
import { Icon } from "../../shared/Icon";
import { sideOf, teamOf } from "../../shared/seats";
import { setup } from "../../shared/setup";
import { Kept, Store, useValue } from "../../shared/store";
import type { ChatLine, Seat, View } from "../../shared/types";
import { useTable } from "../context";

const KEPT_MUTES = 200;
const muted = new Kept<{ people: string[] }>("muted", { people: [] });
/** The version at which the chat was last looked at; null until the page has seen one. */
const readUpTo = new Store<number | null>(null);

export function audibleLines(view: View): ChatLine[] {
  return view.page.chat.filter((line) => !muted.get().people.includes(line.person));
}

export function lineText(line: ChatLine): string {
  return line.text ?? tCode("phrase", line.phrase ?? "");
}

function toggleMute(person: string): void {
  const { people } = muted.get();
  muted.set({
    people: people.includes(person) ? people.filter((p) => p !== person) : [...people.slice(-KEPT_MUTES), person],
  });
}

export function ChatButton() {
  const { view, open } = useTable();
  const read = useValue(readUpTo) ?? view.version;
  useEffect(() => readUpTo.set(read), []);
  const unread = audibleLines(view).some((line) => line.version > read && line.seat !== view.seat);
  const label = t(unread ? "chat.unread" : "chat.title");
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} onClick={() => open("chat")}>
      <Icon name="chat" />
      {unread && <i class="unread" />}
    </button>
  );
}

export function ChatLines() {
  const { view, open } = useTable();
  const { people } = useValue(muted);
  const end = useRef<HTMLDivElement>(null);
  const lines = audibleLines(view);
  const speakers = new Map(view.page.chat.filter((line) => line.seat !== view.seat).map((line) => [line.person, line]));
  useEffect(() => {
    readUpTo.set(view.version);
    end.current?.scrollIntoView({ block: "end" });
  }, [lines.at(-1)?.version]);
  return (
    <div class="stack" ref={end}>
      <div class="chat-lines" role="log">
        {!lines.length && <p class="help">{t("chat.empty")}</p>}
        {lines.map((line) => (
          <p key={line.version}>
            <span class={`who ${sideOf(teamOf(line.seat), view.seat)}`}>{nameOr(line.name, line.seat)}</span>{" "}
            <bdi>{lineText(line)}</bdi>
          </p>
        ))}
      </div>
      <div class="row wrapping">
        {[...speakers.values()].map(({ person, name, seat }) => (
          <button key={person} type="button" class="link" onClick={() => toggleMute(person)}>
            {t(people.includes(person) ? "chat.unmute" : "chat.mute", { name: shortName({ [seat]: { name } }, seat) })}
          </button>
        ))}
        {view.seat && view.page.yet_to_allow_chat && (
          <button type="button" class="link" onClick={() => open("players")}>
            {t("block.someone")}
          </button>
        )}
      </div>
    </div>
  );
}

export function ChatForm() {
  const { view, session } = useTable();
  const [text, setText] = useState("");
  const send = async () => {
    if (!text.trim()) return;
    setText("");
    // A refused line is put back in the box, unless the player has begun another.
    if (!(await session.ask("chat", { text }))) setText((typed) => typed || text);
  };
  if (!view.seat) return <p class="help">{t("chat.seated_only")}</p>;
  if (view.settings.quiet && ["auction", "play"].includes(view.phase)) return <p class="help">{t("chat.silenced")}</p>;
  const awaited = view.page.yet_to_allow_chat;
  return (
    <div class="stack">
      <div class="phrases">
        {setup.phrases.map((phrase) => (
          <button key={phrase} type="button" class="button" onClick={() => session.ask("chat", { phrase })}>
            {tCode("phrase", phrase)}
          </button>
        ))}
      </div>
      {awaited && <AllowChat awaited={awaited} />}
      {!awaited?.length && (
        <Form class="row" onSubmit={send}>
          <input
            type="text"
            dir="auto"
            value={text}
            maxLength={setup.chat_characters}
            aria-label={t("chat.message")}
            placeholder={t("chat.message")}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          <button type="submit" class="button primary">
            {t("chat.send")}
          </button>
        </Form>
      )}
    </div>
  );
}

/** Strangers can write freely only while all of them allow it. */
function AllowChat({ awaited }: { awaited: Seat[] }) {
  const { view, session } = useTable();
  const on = !awaited.some((seat) => seat === view.seat);
  const names = listOf(awaited.map((seat) => shortName(view.seats, seat)));
  const help = on ? t("chat.allow.awaited", { names }) : t("chat.allow.help");
  return (
    <Switch
      label={t("chat.allow")}
      help={awaited.length ? help : undefined}
      on={on}
      onChange={(allowed) => session.ask("allow-chat", { allowed })}
    />
  );
}
