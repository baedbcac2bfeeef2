import { DeskPage } from "./desk/DeskPage";
import { StartPage } from "./desk/StartPage";
import { HallPage } from "./hall/HallPage";
import { DealsPage } from "./online/DealsPage";
import { PublicPage } from "./PublicPage";
import { PrintPage } from "./print/PrintPage";
import { TeamPage } from "./TeamPage";

/** Every page under `/concours`. */
export function ConcoursPages({ id, page }: { id: string; page: string }) {
  if (!id) return <StartPage />;
  if (page === "desk") return <DeskPage id={id} />;
  if (page === "print") return <PrintPage id={id} />;
  if (page === "team") return <TeamPage id={id} />;
  if (page === "deals") return <DealsPage id={id} />;
  if (page === "hall") return <HallPage id={id} />;
  return <PublicPage id={id} />;
}
