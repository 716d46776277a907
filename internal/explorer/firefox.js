// Goes through the explorer's main features in Firefox, as a user would. TestMainPathInFirefox, in cmd/wordkin, starts
// the server, runs this script with the browser's path and the server's address, and then checks the files that the
// server wrote.

import puppeteer from "puppeteer-core";

const [executablePath, address] = process.argv.slice(2);
const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000, defaultViewport: { width: 1280, height: 900 } });
const page = await browser.newPage();
page.setDefaultTimeout(60_000);
page.on("pageerror", (error) => {
  console.error("the page failed:", error);
  process.exitCode = 1;
});

/**
 * Waits until the page has finished loading, and some element that the selector matches contains the text.
 * @param {string} selector
 * @param {string} text
 */
async function see(selector, text) {
  // We poll by hand, because the page's content security policy forbids the code that waitForFunction would make there.
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await new Promise((resume) => setTimeout(resume, 20))) {
    const seen = await page.evaluate((within, wanted) =>
      !document.querySelector("[aria-busy]") && [...document.querySelectorAll(within)].some((element) => element.textContent.includes(wanted)), selector, text);
    if (seen) return;
  }
  throw new Error(`no ${selector} with "${text}" at ${page.url()}:\n${await page.evaluate(() => document.body.innerText)}`);
}

try {
  await page.goto(address);
  await see("main h1", "");
  await page.keyboard.type("/goverment");
  await see("[role=option]:first-child", "government");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await see(".tree .node", "governor");
  await see(".morphemes", "-ment");

  await page.click('.label[href$="b=government"] .name');
  await see(".verdict", "probability");
  await page.click(".verdict .term");
  await see(".tip:popover-open", "How plainly");
  await page.keyboard.press("2");
  await see("#label-status", "Saved as M");
  await page.click("#apart");
  await see(".verdict", "probability 0.00");
  await page.evaluate(() => history.back());
  await see(".legend", "split by your correction");

  await page.click('nav [href="/affixes"]');
  await see(".plot", "-er");
  await page.click('nav [href="/review"]');
  await see(".question", "probability");
  await page.select(".filters select", "-or");
  await see(".question", "governor");
  await page.keyboard.press("1");
  await see("#label-status", "Saved R");
  await page.keyboard.type("unhappy");
  await page.keyboard.press("Enter");
  await see("h1", "unhappy is not in the lexicon");
  await page.click('nav [href="/review"]');
  await see(".question", "probability");
  await page.focus(".filters select");
  await page.keyboard.type("-ment");
  await see(".prompt", "Press Enter");
  await page.keyboard.press("Enter");
  await see(".question", "Nothing is left");
  await page.click('nav [href="/search"]');
  await see("h1", "Search");
  await page.keyboard.type("kaufer");
  await see("tbody tr:first-child", "Käufer");
} finally {
  await browser.close();
}
