import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n";
import { dayOf } from "../i18n/dates";
import { WayIn } from "../lobby/Invitation";
import { Failure, request } from "../shared/api";
import { Dialog } from "../shared/Dialog";
import { Confirmed } from "../shared/fields";
import { Icon } from "../shared/Icon";
import { settings } from "../shared/settings";
import { Store, useValue } from "../shared/store";
import { attempt, toast } from "../shared/Toasts";
import type { Sent } from "../shared/types";
import { dropHoldings } from "./holdings";
import { Linking } from "./Linking";
import { becomePlayer, me } from "./me";
import { Recovery } from "./Recovery";

const POLL_MS = 2000;
const listing = new Store<Sent["Devices"] | null>(null);

async function loadDevices(): Promise<void> {
  listing.set(me.get() && (await request<Sent["Devices"]>("GET", "/page/me/devices", { retry: true })));
}

async function signOut({ id, here }: Sent["DeviceLine"]): Promise<void> {
  const leaving = request("POST", `/page/me/devices/${id}/sign-out`, { retry: true });
  if (!here) return leaving.then(loadDevices);
  // A repeat is refused with 401 if the first try was carried out.
  await leaving.catch((error) => (error instanceof Failure && error.status === 401 ? null : Promise.reject(error)));
  dropHoldings(me.get()?.id ?? "");
  settings.update({ name: "" });
  location.assign("/");
}

export function Devices() {
  const player = useValue(me);
  const { devices, recovery_made_at } = useValue(listing) ?? { devices: [], recovery_made_at: null };
  const [code, setCode] = useState<Sent["DeviceCode"] | null>(null);
  useEffect(() => {
    attempt(loadDevices());
  }, [player]);
  const askForCode = async () => {
    await becomePlayer();
    await loadDevices();
    setCode(await request<Sent["DeviceCode"]>("POST", "/page/me/code", { retry: true }));
  };
  // Signing out the only way back would lose the player, which is what erasing is for.
  const hasWayBack = devices.length > 1 || recovery_made_at !== null;
  return (
    <>
      <section class="paper panel stack" aria-labelledby="my-devices">
        <div>
          <h2 id="my-devices">{t("devices.title")}</h2>
          <p class="help">{t("devices.help")}</p>
        </div>
        {devices.length > 0 && (
          <ul class="listing devices">
            {devices.map((device) => (
              <Device key={device.id} device={device} removable={hasWayBack} />
            ))}
          </ul>
        )}
        <button type="button" class="button" data-do="add-device" onClick={() => attempt(askForCode())}>
          <Icon name="plus" />
          {t("devices.add")}
        </button>
        <Linking />
        {code && <CodeDialog {...code} count={devices.length} onClose={() => setCode(null)} />}
      </section>
      {player && <Recovery madeAt={recovery_made_at} />}
    </>
  );
}

function Device({ device, removable }: { device: Sent["DeviceLine"]; removable: boolean }) {
  return (
    <li data-here={device.here}>
      <p>
        <strong>
          <bdi>{device.label ?? t("devices.unknown")}</bdi>
        </strong>
        <span class="help">{device.here ? t("devices.here") : t("devices.seen", { date: dayOf(device.seen_at) })}</span>
      </p>
      {removable && (
        <Confirmed
          question={t(device.here ? "devices.leave_question" : "devices.sign_out_question")}
          onConfirm={() => attempt(signOut(device))}
        >
          {t("devices.sign_out")}
        </Confirmed>
      )}
    </li>
  );
}

/** It closes by itself once the other device has used the code. */
function CodeDialog({ code, life, count, onClose }: Sent["DeviceCode"] & { count: number; onClose: () => void }) {
  const [before] = useState(count);
  useEffect(() => {
    const polling = setInterval(() => loadDevices().catch(() => {}), POLL_MS);
    const expiry = setTimeout(onClose, 1000 * life);
    return () => {
      clearInterval(polling);
      clearTimeout(expiry);
    };
  }, []);
  useEffect(() => {
    if (count <= before) return;
    toast(t("devices.added"));
    onClose();
  }, [count]);
  return (
    <Dialog title={t("devices.add")} onClose={onClose}>
      <div class="stack">
        <p>{t("devices.code_help", { minutes: Math.round(life / 60) })}</p>
        <WayIn path={`/me#code=${code}`} code={code} help={t("invite.code_help")} />
      </div>
    </Dialog>
  );
}
