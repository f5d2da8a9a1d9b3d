// Why an actor feels as it does, and how news spread.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { drama, folder, list, open, painted, press, reportFile, screenshot, scrubTo } from "./support.js";

const MARKUP = "<img src=x onerror=alert(1)></script>";
const [world, orders, save] = ["market.toml", "orders.jsonl", "market.save"].map((name) => join(folder, name));

/** Ada sees a theft, and tells Bo, who tells Cy. Then she tells Di. @param {string[]} options */
function reportOnTheMarket(...options) {
  writeFileSync(world, `
    kind.villager.actor = true
    deed.theft = { radius = 3, opinion = -0.4, tell = "{doer} stole ${MARKUP}" }
    deed.yawn = { radius = 0, interest = 0, tell = "{doer} yawned" }
    behaviour.inform.stay = [{ gossip = "object" }]
    scene.spawn = [${["sly", "ada", "bo", "cy", "di"].map((name, x) => `{ name = "${name}", kind = "villager", at = [${2 * x}, 0, 0] }`)}]`);
  const inform = (/** @type {number} */ t, /** @type {string} */ actor, /** @type {string} */ object) =>
    ({ t, cmd: "perform", actor, behaviour: "inform", object });
  const commands = [{ t: 1, cmd: "deed", deed: "yawn", doer: "di" }, { t: 2, cmd: "deed", deed: "theft", doer: "sly" },
    inform(10, "ada", "bo"), inform(20, "ada", "di"), inform(30, "bo", "cy")];
  writeFileSync(orders, commands.map((command) => JSON.stringify(command)).join("\n"));
  drama("run", world, "--for=40", "--commands", orders, "--report", reportFile, ...options);
  return open();
}

test("a feeling is explained as it was at that moment, and as the command explains it", async () => {
  const page = await reportOnTheMarket();
  await press(page, "Relationships");
  await list(page, "Actor").selectOption({ label: "bo" });
  await list(page, "Toward").selectOption({ label: "sly" });
  await scrubTo(page, 5);
  assert.match(await page.locator(".influences").innerText(), /^bo feels \+0\.00 for sly\s+\+0\.00\s+from the start$/);
  await scrubTo(page, 15);
  const reason = `heard from ada: sly stole ${MARKUP}`;
  assert.equal(await page.locator(".influence").last().textContent(), `−0.20${reason} (at 0:10)`);
  assert(drama("explain", world, "bo", "--toward=sly", "--at=15", "--commands", orders).includes(`-0.20  ${reason}`));
  assert.equal(await page.locator("img").count(), 0);
});

test("news is shown from its witnesses down, each listener under its teller", async () => {
  const page = await reportOnTheMarket();
  await press(page, "News");
  await scrubTo(page, 25);
  assert.deepEqual(await page.locator(".news option").allTextContents(),
    [`0:02 · sly stole ${MARKUP} · told to 3`, "0:01 · di yawned · never told"]);
  assert.deepEqual(await page.locator(".spread p").allTextContents(),
    ["0:02sly did it", "0:02ada saw it", "0:10ada told bo", "0:30bo told cy", "0:20ada told di"]);
  assert.deepEqual(await page.locator(".spread .later").allTextContents(), ["0:30bo told cy"]);
  await press(page, "0:30");
  assert.equal(await page.locator(".spread .later").count(), 0);
  await list(page, "Deed").selectOption({ index: 1 });
  await painted(page);
  assert.equal(await page.locator(".spread").textContent(), "di yawned0:01di did it");
  assert.equal(await page.locator("img").count(), 0);
});

test("a run from a save starts with what was known and felt", async () => {
  await reportOnTheMarket("--save", save);
  drama("run", world, "--for=1", "--load", save, "--report", reportFile);
  const page = await open();
  await press(page, "News");
  assert.match(await page.locator(".spread").innerText(), /ada knew of it[^]*ada told bo[^]*bo told cy/);
  await press(page, "Relationships");
  await list(page, "Actor").selectOption({ label: "cy" });
  await painted(page);
  assert.match(await page.locator(".influences").innerText(), /^cy feels −0\.20 for sly[^]*heard from bo/);
});

test("the garden's feelings have reasons", async () => {
  drama("run", "behaviours/garden", "--for=900", "--rate=10", "--report", reportFile);
  const page = await open();
  await scrubTo(page, 800);
  await press(page, "Relationships");
  assert((await page.locator(".influence").count()) > 1);
  await screenshot(page, "opinion");
  await press(page, "News");
  await screenshot(page, "news");
});
