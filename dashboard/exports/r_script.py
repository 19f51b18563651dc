"""The view's analysis in R, with FactoMineR or MASS. It ends by checking its own eigenvalues."""

from collections.abc import Callable, Iterable, Iterator

from analytics.interpretation.contingency import crosses_columns
from analytics.messages import InputError
from dashboard.exports.delimited import defused
from dashboard.exports.naming import file_name
from dashboard.exports.origin import holds_some_rows
from dashboard.exports.r_data import Frame
from dashboard.view import View

QUANTITIES, NOMINALS, SUP_QUANTITIES, SUP_NOMINALS = range(4)
CHECKED_AXES = 3
DATA_FILE = "for-R.csv"
WHITENED = """\
weighted <- function(M) w * M[active, , drop = FALSE]
Z <- scale(Z, colSums(weighted(Z)), FALSE)
Z <- scale(Z, FALSE, sqrt(colSums(weighted(Z^2))))
total <- svd(weighted(Z) / sqrt(w), 0, {rank})
Z <- scale(Z %*% total$v, FALSE, sqrt(total$d[1:{rank}]^2 + {ridge}))
res <- svd(rowsum(weighted(Z), group) / sqrt(c(rowsum(w, group))), 0, {k})
eigenvalues <- res$d^2
coord <- Z %*% res$v
within <- colSums(weighted(coord^2)) - eigenvalues[1:{k}]
coord <- scale(coord, FALSE, sqrt(within * length(group) / df))"""


def r_frame(view: View) -> Frame:
    """Raises `InputError` where R has nothing equivalent."""
    t, result = view.t, view.result
    if result.method not in FORMS:
        raise InputError("no_r_form", method=t(f"method.{result.method}"))
    if holds_some_rows(result):
        raise InputError("no_r_excerpt", count=len(result.rows), total=result.n)
    if any(notice.code.startswith("separates_") for notice in result.notices):
        raise InputError("no_r_perfect")
    return Frame.of(result, result.problem.roles.class_ if view.method.needs_class else None)


def r_script(view: View) -> str:
    t, result, frame = view.t, view.result, r_frame(view)
    known = ", ".join(f"{value:.10g}" for value in result.eigenvalues[:CHECKED_AXES])
    count = min(CHECKED_AXES, len(result.eigenvalues))
    lines = [
        f"# {t(f'method.{result.method}.title')}. {t('export.code.r')}",
        *_reading(frame, view),
        "",
        *FORMS[result.method](frame, view),
        "",
        *(f"coord[, {a}] <- -coord[, {a}]" for a in sorted({*view.settings.flip}) if a <= result.k),
        "print(eigenvalues)",
        "print(head(coord))",
        f"# {t('export.code.check')}",
        f"stopifnot(all.equal(unname(eigenvalues[1:{count}]), c({known}), tolerance = 1e-6))",
    ]
    return "\n".join([*lines, ""])


def _literal(text: str) -> str:
    """In ASCII, so that it reads the same in any locale."""
    plain = (c if " " <= c <= "~" and c not in '"\\' else f"\\U{{{ord(c):x}}}" for c in text)
    return f'"{"".join(plain)}"'


def _span(places: range) -> str | None:
    return None if not places else f"{places[0]}:{places[-1]}" if places[1:] else str(places[0])


def _call(target: str, function: str, data: str, arguments: dict[str, object]) -> str:
    given = [data, *(f"{name} = {value}" for name, value in arguments.items() if value is not None)]
    line = f"{target} <- {function}({', '.join(given)})"
    return line if len(line) <= 90 else f"{target} <- {function}(\n  " + ",\n  ".join(given) + "\n)"


def _reading(frame: Frame, view: View) -> Iterator[str]:
    t, result, weighted = view.t, frame.result, frame.weights is not None
    counts = (1, *map(len, frame.groups), int(weighted))
    kinds = ("character", "numeric", "factor", "numeric", "factor", "numeric")
    typed = [
        f'"{k}"' if n == 1 else f'rep("{k}", {n})' for k, n in zip(kinds, counts, strict=True) if n
    ]
    yield f"# {t('export.code.prepared')}"
    if len(frame.sup_rows or ()) < len(result.sup_rows or ()):
        yield f"# {t('export.code.unseen')}"
    yield f"X <- read.csv({_literal(file_name(view, DATA_FILE))}, check.names = FALSE,"
    yield f"""  encoding = "UTF-8", na.strings = "", colClasses = c({", ".join(typed)}))"""
    yield "rownames(X) <- make.unique(X[[1]])"
    if weighted:
        yield f"w <- X[1:{len(result.rows)}, ncol(X)]"
    yield f"X <- X[2:{frame.width + 1}]"


def _active(frame: Frame) -> str:
    return f"active <- 1:{len(frame.result.rows)}"


def _factominer(
    frame: Frame, function: str, sup_rows: str, own: dict[str, object]
) -> Iterator[str]:
    result = frame.result
    extra = range(len(result.rows) + 1, len(result.rows) + len(frame.sup_rows or ()) + 1)
    shared = {sup_rows: _span(extra), "row.w": None if frame.weights is None else "w"}
    arguments = {"ncp": max(2, result.k), **own, **shared, "graph": "FALSE"}
    yield _call("res", f"FactoMineR::{function}", "X", arguments)
    yield "eigenvalues <- res$eig[, 1]"
    clouds = [sup_rows.removesuffix(".sup"), *[sup_rows] * bool(extra)]
    coord = ", ".join(f"as.matrix(res${cloud}$coord)" for cloud in clouds)
    yield f"coord <- rbind({coord})" if extra else f"coord <- {coord}"


def _supplementary(frame: Frame, quantities: str = "quanti.sup") -> dict[str, object]:
    return {
        quantities: _span(frame.places(SUP_QUANTITIES)),
        "quali.sup": _span(frame.places(SUP_NOMINALS)),
    }


def _pca(frame: Frame, view: View) -> Iterator[str]:
    if view.settings.scale != "none":
        normed = {"scale.unit": str(view.settings.scale == "normed").upper()}
        yield from _factominer(frame, "PCA", "ind.sup", normed | _supplementary(frame))
        return
    yield _active(frame)
    yield f"Z <- as.matrix(X[{_span(frame.places(QUANTITIES))}])"
    weights = None if frame.weights is None else "w / sum(w)"
    data = "Z[active, , drop = FALSE]"
    yield _call("res", "FactoMineR::svd.triplet", data, {"row.w": weights, "ncp": frame.result.k})
    yield "eigenvalues <- res$vs^2"
    yield "coord <- Z %*% res$V"


def _mca(frame: Frame, view: View) -> Iterator[str]:
    own = _supplementary(frame) | {"method": '"Burt"' if view.settings.table == "burt" else None}
    if passive := view.settings.passive:
        names = ", ".join(_literal(defused(name)) for name in passive)
        if frame.sup_rows:
            yield f"# {view.t('export.code.passive')}"
        yield f"modalities <- unlist(lapply(X[{_span(frame.places(NOMINALS))}], levels))"
        own["excl"] = f"which(modalities %in% c({names}))"
    yield from _factominer(frame, "MCA", "ind.sup", own)


def _ca(frame: Frame, view: View) -> Iterator[str]:
    if crosses_columns(frame.result):
        yield f"# {view.t('export.code.crossed')}"
    yield from _factominer(frame, "CA", "row.sup", _supplementary(frame, "col.sup"))


def _famd(frame: Frame, view: View) -> Iterator[str]:
    sup = _span(frame.places(SUP_QUANTITIES, SUP_NOMINALS))
    if frame.quantities and frame.nominals:
        yield from _factominer(frame, "FAMD", "ind.sup", {"sup.var": sup})
    elif frame.quantities:
        yield from _factominer(frame, "PCA", "ind.sup", _supplementary(frame))
    else:
        yield from _factominer(frame, "MCA", "ind.sup", _supplementary(frame))
        yield f"eigenvalues <- eigenvalues * {len(frame.nominals)}"
        yield f"coord <- coord * sqrt({len(frame.nominals)})"


def _lda(frame: Frame, view: View) -> Iterator[str]:
    t, result = view.t, frame.result
    rank, ridge = result.statistics["rank"], result.statistics["ridge"]
    yield _active(frame)
    yield f"Z <- as.matrix(X[{_span(frame.places(QUANTITIES))}])"
    yield "group <- droplevels(X[active, ncol(X)])"
    yield "df <- length(group) - nlevels(group)"
    yield f"# {t('export.code.signs')}"
    if frame.weights is None and not ridge and rank == len(frame.quantities):
        yield "res <- MASS::lda(Z[active, , drop = FALSE], group, tol = 1e-10)"
        yield "power <- res$svd^2 * (nlevels(group) - 1) / df"
        yield "eigenvalues <- power / (1 + power)"
        yield "coord <- predict(res, Z)$x"
        return
    yield f"# {t('export.code.whitened')}"
    yield f"w <- prop.table({'rep(1, length(group))' if frame.weights is None else 'w'})"
    yield WHITENED.format(rank=rank, ridge=ridge, k=result.k)


FORMS: dict[str, Callable[[Frame, View], Iterable[str]]] = {
    "pca": _pca,
    "lda": _lda,
    "mca": _mca,
    "ca": _ca,
    "famd": _famd,
}
