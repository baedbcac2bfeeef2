/** Whether a table or a sheet is kept on this device. `access/local.py` gives their ids this ending. */
export function isLocal(id: string): boolean {
  return /^[0-9a-f]{14}0{10}$/.test(id);
}
