import { percent } from "../i18n";

/** A table's cell with a contract's chance, as a figure and a bar. */
export function Chance({ of }: { of: number }) {
  return (
    <td>
      <div class="row">
        <span class="chance">{percent(of)}</span>
        <i class="bar" style={{ "--share": of }} />
      </div>
    </td>
  );
}
