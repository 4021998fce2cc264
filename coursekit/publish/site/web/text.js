// A page of plain text, such as the glossary, takes the learner's size and colour too.
import { currentStore } from "./learners.js";
import { readAs } from "./reading.js";

for (const code of document.querySelectorAll("code, pre")) code.translate = false;
readAs((await currentStore()).database);
