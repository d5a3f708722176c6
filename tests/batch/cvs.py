"""A job description and any number of CVs, generated from model-written sentences. Nobody in them is real."""

import random
from itertools import product

from docx import Document
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate

FIRST = "Amara Bruno Carys Dmitri Elif Farid Greta Hamish Imogen Jonas Keiko Lucian Maeve Nikhil Odile Pavel Quentin"
FIRST += " Rosalind Stefan Tamsin Ulrich Vesna Wendell Ximena Yusuf Zofia Anselm Beatrix Cormac Delphine Emeka Freya"
LAST = "Abernathy Bielski Castellano Drummond Eriksen Fairweather Gallardo Haverkamp Ibarra Jankowski Kavanagh Lind"
LAST += " Moravec Nakamura Okonkwo Pemberton Quiroga Rasmussen Szabo Thackeray Underhill Valcourt Wojcik Yilmaz Zeller"
LAST += " Ashworth Brannigan Calloway Dragomir Ellingham Fontaine Grimaldi"
NAMES = [" ".join(pair) for pair in product(FIRST.split(), LAST.split())]
random.Random(1).shuffle(NAMES)

JOB = """Job description: Management Accountant
About the role
The post reports to the Finance Director and runs the monthly close for three trading companies.
Essential requirements
Candidates must have at least 5 years of accounting experience.
Salary expectation must not exceed £60,000.
Candidates must hold a full driving licence.
Desirable
Experience of NetSuite is desirable.
Fluent German is desirable.
"""
DEEDS = ["Prepared", "Reviewed", "Automated", "Reconciled", "Redesigned", "Presented", "Took charge of", "Documented"]
THINGS = ["the monthly accounts", "supplier ledgers", "the cash forecast", "stock valuations", "the payroll journals"]
ENDS = ["for {} sites", "with a team of {} colleagues", "across {} currencies", "and cut the close by {} days"]
WHENS = ["before", "during", "after", "ahead of", "throughout", "despite"]
EVENTS = [f"the {a} {b}" for a in ("first", "last", "spring", "autumn") for b in ("audit", "merger", "move", "review")]


def cv_lines(number, years=None, salary=None):
    """About 400 words. The figures vary with `number` unless they are given."""
    pick = random.Random(number)
    years, salary = years or pick.randint(2, 15), salary or pick.randrange(42_000, 68_000, 500)
    lines = [NAMES[number], f"Phone: 07700 900{number % 1000:03}", f"Date of birth: 3 March {1970 + number % 28}"]
    lines += ["Profile", f"{years} years of accounting experience.", f"Salary expectation: £{salary:,}.", "Experience"]
    for post in ("Management accountant", "Assistant accountant", "Accounts clerk"):
        lines.append(f"{post}, {pick.choice(['Northgate', 'Bluefield', 'Harbourside'])} Trading Ltd")
        for _ in range(8):
            deed = f"{pick.choice(DEEDS)} {pick.choice(THINGS)} {pick.choice(ENDS).format(pick.randint(2, 9))}"
            # Few lines recur from one CV to the next, so that no cache is flattered.
            lines.append(f"{deed} {pick.choice(WHENS)} {pick.choice(EVENTS)}.")
    skills = ["Holds a full driving licence.", *pick.sample(["Experience of NetSuite.", "Fluent German.", "Excel."], 2)]
    return [*lines, "Education", "BSc Accounting and Finance, Eastmoor University", "Skills", *skills]


def write_cv(folder, number, suffix=".txt", **figures):
    folder.mkdir(parents=True, exist_ok=True)
    path, lines = folder / f"CV_{NAMES[number].replace(' ', '_')}{suffix}", cv_lines(number, **figures)
    if suffix == ".pdf":
        style = getSampleStyleSheet()["BodyText"]
        SimpleDocTemplate(str(path)).build([Paragraph(line, style) for line in lines])
    elif suffix == ".docx":
        document = Document()
        for line in lines:
            document.add_paragraph(line)
        document.save(path)
    else:
        path.write_text("\n\n".join(lines), "utf-8")
    return path


def write_job(folder):
    (folder / "job description.txt").write_text(JOB.replace("\n", "\n\n"), "utf-8")
    return folder / "job description.txt"
