// `build` makes the package in dist, `site` also makes the playground in site, and `serve` also serves that.
import { buildPackage, installTools } from "./package.js";

const task = process.argv[2];
try {
  installTools();
  buildPackage();
  if (task !== "build") {
    // It imports the tools, and the package.
    const { buildSite, serve } = await import("./site.js");
    await buildSite();
    if (task === "serve") console.log(`\nThe playground is at ${(await serve(Number(process.env.PORT ?? 8080))).address}\nCtrl+C stops it.`);
  }
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
