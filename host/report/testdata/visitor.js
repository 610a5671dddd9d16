// Uses the page as a reader would, and leaves what it saw in place of the page.
const seen = {};
const ranking = document.querySelector("#rankings article");
const visible = (root, selector) => [...root.querySelectorAll(selector)].filter((e) => e.checkVisibility());
const names = (root) => visible(root, "tbody").map((body) => body.rows[0].cells[0].textContent);
const sortBy = (title) => [...ranking.querySelectorAll("th button")].find((b) => b.textContent === title).click();
const choose = (name, value) => {
  const control = document.querySelector(`[name=${name}]`);
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
};

sortBy("LUT");
seen.smallest = names(ranking).slice(0, 3);
sortBy("LUT");
seen.largest = names(ranking).slice(0, 2);

choose("scheme", "firesaber");
seen.firesaber = names(document).sort();
choose("scheme", "");
choose("category", "1");
seen.category = visible(document.getElementById("kems"), "tbody").map((body) => body.rows[0].cells[1].textContent);
choose("category", "");
choose("text", "KYBER_NTT fast");
choose("flow", "xc7");
seen.searched = names(document.getElementById("rankings"));

seen.folded = visible(ranking, "dd code").map((e) => e.textContent);
visible(ranking, "tbody td")[0].click();
seen.unfolded = visible(ranking, "dd code").map((e) => e.textContent);

choose("text", "no such core");
seen.empty = visible(document, "article, #nothing").map((e) => e.id);

seen.plots = [...document.querySelectorAll("article:has(svg)")].map((card) => card.querySelector("h3").textContent);
seen.foreign = [...document.querySelectorAll("b, img, [src], link")].map((e) => e.outerHTML);
document.body.textContent = "SEEN" + JSON.stringify(seen) + "SEEN";
