"""The front page, signing in and out, the language, and the static files."""

from datetime import timedelta
from mimetypes import guess_type

from fastapi import Request, Response

from copydesk.web.auth.sessions import COOKIE, LASTS, open_session, without_session
from copydesk.web.console.guard import Anybody, Form, Signed, admit, new_router
from copydesk.web.console.i18n import LANGUAGE_COOKIE, LANGUAGES
from copydesk.web.console.overview import Span, overview
from copydesk.web.console.page_context import STATIC, Visit, local_path
from copydesk_core.base.errors import NotFound, Unauthorized

router = new_router()


@router.get("/", tags=["public"])
def front_page(visit: Anybody, span: Span = "day") -> Response:
    try:
        return overview(admit(visit.request), span)
    except Unauthorized:
        if visit.by_script:
            raise
        return visit.render("login", next=local_path(visit.request.query_params), refused=False)


@router.post("/login", tags=["public"])
def sign_in(visit: Anybody, request: Request, form: Form) -> Response:
    try:
        cookie = open_session(request.app.state.context, str(form.get("key", "")).strip(), request.cookies.get(COOKIE))
    except Unauthorized:
        return visit.render("login", 401, next=local_path(form), refused=True)
    return _redirect_with_cookie(visit, local_path(form), cookie)


@router.post("/logout")
def sign_out(visit: Signed) -> Response:
    visit.session.close()
    return _redirect_with_cookie(visit, "/", without_session(visit.request.cookies[COOKIE], visit.session))


def _redirect_with_cookie(visit: Visit, path: str, cookie: str) -> Response:
    response = visit.redirect(path)
    # Behind a proxy that ends TLS, only the browser's Origin may say so.
    secure = visit.request.url.scheme == "https" or visit.request.headers.get("origin", "").startswith("https:")
    seconds = int(LASTS.total_seconds()) if cookie else 0
    response.set_cookie(COOKIE, cookie, seconds, secure=secure, httponly=True, samesite="lax")
    return response


@router.get("/language/{code}", tags=["public"])
def choose_language(visit: Anybody, code: str) -> Response:
    if code not in LANGUAGES:
        raise NotFound
    response = visit.redirect(local_path(visit.request.query_params))
    response.set_cookie(LANGUAGE_COOKIE, code, int(timedelta(days=365).total_seconds()), httponly=True)
    return response


@router.get("/static/{name}", tags=["public"])
async def static_file(name: str) -> Response:
    """Pages ask for it by an address that changes with its content."""
    if name not in STATIC:
        raise NotFound
    return Response(STATIC[name], headers={"Cache-Control": "max-age=31536000"}, media_type=guess_type(name)[0])
