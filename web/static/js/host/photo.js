// One photo of a showdown, from the phone's camera or its library.

import { sendPhoto } from "../api.js";
import { byId } from "../dom.js";
import { state } from "../store.js";
import { clearToast, complain, showBusy } from "../toast.js";

const input = byId("photo-file");

export const choosePhoto = () => input.click();

input.addEventListener("change", async () => {
  const [file] = input.files;
  input.value = ""; // Or choosing the same file again would not count as a change.
  if (!file) return;
  if (file.size > Number(input.dataset.mostBytes)) {
    complain({ message: input.dataset.tooLarge });
    return;
  }
  showBusy("Reading the photo…");
  try {
    await sendPhoto(state, file);
    clearToast();
    scrollTo(0, 0);
  } catch (error) {
    complain(error);
  }
});
