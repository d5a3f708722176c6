"""Whether a text appears to hold a key or a password."""

import re
import unicodedata

_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY"
    r"|(?<![A-Za-z0-9_-])(?:(?:sk|pk|rk|gsk|hf|xai|glpat|gh[pousr]|github_pat|xox[a-z])[-_](?=[\w-]{0,200}\d)[\w-]{16,}"
    r"|(?:AKIA|ASIA|LTAI|AKID)[A-Za-z0-9]{12,}|AIza[\w-]{30,}|eyJ[\w-]{10,}\.eyJ[\w-]{10,}"
    r"|[Bb]earer (?=[\w.-]{0,200}\d)[\w.-]{16,})"
    r"|://[^\s/:@]{1,100}:[^\s/@<${*][^\s/@]{2,100}@",
    re.ASCII,
)
_LABELLED = re.compile(
    r"(?:pass(?:word|wd|phrase|code)|pwd|secret|(?:api|access|secret|private|app)[ _-]?key|_key|token"
    r"|密码|口令|密钥|秘钥|令牌)"
    r"[\"'`* \t]{0,8}(?:(?P<sign>[:=|])|is\b:?|[是为]:?)[\"'`*“‘「\s]{0,8}"
    r"(?P<value>[!#-&(-+\--_a-~]{6,})(?P<rest>.?.?)",
    re.IGNORECASE,
)
_PLACEHOLDER = re.compile(r"(?i)[<{\[(]|\$[a-z_]+$|\$[{(]|.*(?:\.\.\.|xxxx|\*\*\*|your[_-])|os\.|https?://")


def line_with_secret(text: str) -> int | None:
    """The number of the first such line. Talk about passwords, and a placeholder for one, are no secret."""
    text = unicodedata.normalize("NFKC", text)
    starts = [found.start() for found in _KEY.finditer(text)]
    starts += [found.start() for found in _LABELLED.finditer(text) if _is_value(found)]
    return text.count("\n", 0, min(starts)) + 1 if starts else None


def _is_value(found: re.Match[str]) -> bool:
    value = found["value"].rstrip(".!?*")
    if _PLACEHOLDER.match(found["value"]):
        return False
    is_word = re.fullmatch(r"[A-Za-z][a-z]*(?:-[a-z]+)*[;:]?|\d+\.\d+", value)
    stands_alone = found["sign"] and value == found["value"] and not found["rest"].strip("\"'`,|}”’」 ")
    return bool(stands_alone or not is_word)
