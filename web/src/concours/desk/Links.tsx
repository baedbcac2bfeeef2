import { useState } from "preact/hooks";
import { isolate, t } from "../../i18n";
import { randomHex } from "../../shared/api";
import { Choice, Confirmed, Form } from "../../shared/fields";
import { OnlyHere } from "../../shared/LinkField";
import { SharedLink } from "../../shared/QrCode";
import { Kept, useValue } from "../../shared/store";
import { attempt } from "../../shared/Toasts";
import type { Sent } from "../../shared/types";
import { linkTo } from "../links";
import { type Desk, type Link, useDesk, useRead, useWork } from "./context";
import { nameInput } from "./PlanFields";

/** The server keeps only a digest of each token. So a link can be shown again only by the browser that made it. */
const made = new Kept<Record<string, string>>("concours-links", {});

export async function makeLink({ id, change }: Desk, wanted: Omit<Sent["NewConcoursLink"], "key">) {
  const link = await change<Sent["MadeConcoursLink"]>("/links", { ...wanted, key: randomHex() });
  if (link) made.update({ [`${id}/${link.id}`]: link.token });
  return link;
}

/** The links of stewards and of other organisers. */
export function StaffLinks() {
  const desk = useDesk();
  const [name, setName] = useState("");
  const [role, setRole] = useState<Link["role"]>("steward");
  const [shown, show] = useState<number>();
  const [busy, run] = useWork();
  const make = async () => {
    show((await makeLink(desk, { role, name }))?.id);
    setName("");
  };
  return (
    <section class="stack">
      <h2>{t("desk.staff")}</h2>
      <Form class="stack" onSubmit={() => run(make)}>
        <Choice<Link["role"]>
          label={t("desk.link_for")}
          help={t(role === "steward" ? "desk.steward.help" : "desk.organiser.help")}
          value={role}
          values={["steward", "organiser"]}
          name={(each) => t(`desk.role.${each}`)}
          onChange={setRole}
        />
        <div class="row entry-line">
          <label>
            <span class="label">{t("desk.whose")}</span>
            <input {...nameInput(name, setName)} name="holder" />
          </label>
          <button type="submit" class="button" disabled={busy}>
            {t("desk.make_link")}
          </button>
        </div>
      </Form>
      <LinkList wanted={(link) => link.role !== "team" && link.id !== desk.own.id} shown={shown} show={show} />
      <p class="help">{t("desk.team_links.where")}</p>
    </section>
  );
}

export function TeamLinks({ team }: { team: number }) {
  const desk = useDesk();
  const [shown, show] = useState<number>();
  const [busy, run] = useWork();
  const make = async () => show((await makeLink(desk, { role: "team", team }))?.id);
  return (
    <section class="stack">
      <h3>{t("desk.team_links")}</h3>
      <p class="help">{t(desk.concours.plan.online ? "online.team_links.help" : "desk.team_links.help")}</p>
      <button type="button" class="button" data-do="team-link" disabled={busy} onClick={() => run(make)}>
        {t("desk.give_link")}
      </button>
      <LinkList wanted={(link) => link.team === team} shown={shown} show={show} />
    </section>
  );
}

function intoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

function LinkList(props: { wanted: (link: Link) => boolean; shown?: number; show: (link?: number) => void }) {
  const { id, concours, change } = useDesk();
  const [links] = useRead<Link[]>("/links", concours.version);
  const tokens = useValue(made);
  const row = (link: Link) => {
    const [token, open] = [tokens[`${id}/${link.id}`], link.id === props.shown];
    const withdraw = () => attempt(change(`/links/${link.id}/withdrawal`, {}));
    return (
      <li key={link.id} data-link={link.role}>
        <p>
          {link.name ? isolate(link.name) : t("desk.link_number", { number: link.id })}
          <span class="help">{t(`desk.role.${link.role}`)}</span>
          {!token && !link.team && <span class="help">{t("desk.cannot_show")}</span>}
        </p>
        {token && (
          <button type="button" class="button" onClick={() => props.show(open ? undefined : link.id)}>
            {t(open ? "desk.hide" : "desk.show")}
          </button>
        )}
        <Confirmed question={t("desk.unlink.question")} onConfirm={withdraw}>
          {t("desk.unlink")}
        </Confirmed>
        {token && open && (
          <div class="stack" ref={intoView}>
            <OnlyHere />
            <SharedLink path={linkTo(id, link.team ? "team" : "desk", token)} />
          </div>
        )}
      </li>
    );
  };
  const live = links?.filter((link) => !link.withdrawn && props.wanted(link));
  return <ul class="listing desk-links">{live?.reverse().map(row)}</ul>;
}
