// Gives each file named to the Khronos glTF validator, and fails if it finds an error in any.
"use strict";
const fs = require("fs");
const validator = require("gltf-validator");

const ERROR = 0;

async function main(paths) {
    let failed = 0;
    for (const path of paths) {
        const bytes = new Uint8Array(fs.readFileSync(path));
        const report = await validator.validateBytes(bytes, { maxIssues: 0 });
        const errors = report.issues.messages.filter((issue) => issue.severity === ERROR);
        for (const { code, pointer, message } of errors.slice(0, 5))
            console.log(`FAILED ${path}: ${code} at ${pointer}: ${message}`);
        failed += errors.length > 0;
    }
    console.log(`${paths.length - failed} GLBs are valid, ${failed} are not.`);
    process.exitCode = failed > 0 || paths.length === 0 ? 1 : 0;
}

main(process.argv.slice(2));
