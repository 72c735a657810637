// What the dialogs share.

import "./dialogs.js";
import { byId } from "./dom.js";
import { complain, reportFault } from "./toast.js";

export function sheet(id) {
  const dialog = byId(id);
  const say = (message) => (dialog.querySelector(".error").textContent = message);
  let sending = false;

  for (const button of dialog.querySelectorAll("[data-close]")) button.onclick = () => dialog.close();
  dialog.onpointerdown = ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    dialog.onclick = target === dialog && (x < left || x > right || y < top || y > bottom) ? () => dialog.close() : null;
  };

  const refuse = (error) => (dialog.open ? (reportFault(error), say(error.message)) : complain(error));
  return {
    dialog,
    say,
    refuse,
    open() {
      say("");
      if (!dialog.open) dialog.showModal();
    },
    /** Close if `send` goes through. Otherwise stay, with what was typed and the reason. */
    async submit(send) {
      if (sending) return;
      sending = true;
      try {
        await send();
        dialog.close();
      } catch (error) {
        refuse(error);
      } finally {
        sending = false;
      }
    },
  };
}
