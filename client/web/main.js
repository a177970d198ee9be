// Asks a newcomer's name while the rest of the page is on its way.

import { h, mount } from "./dom.js";
import { prefer, preferences } from "./preferences.js";
import { recall } from "./protocol/keepsake.js";
import { route } from "./router.js";
import { entranceScreen } from "./screens/entrance.js";
import { _, speak } from "./speech.js";

const isNewcomer = () => !preferences.name && !/^(solo|screen=)/i.test(route());
const parlor = () => import("./parlor.js");
const door = () =>
  preferences.name ? h("main.loading", _("Opening the parlor…")) : entranceScreen();

async function begin() {
  if (!isNewcomer()) parlor();
  await Promise.all([speak(preferences.language), preferences.name || recall().then(prefer)]);
  if (isNewcomer()) mount(document.body, door);
  (await parlor()).open();
}

if (!document.querySelector(".too-old")) begin();
