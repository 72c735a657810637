"""A phone's browser as the camera. Its key is no cookie, and opens these routes alone."""

from dataclasses import asdict

from flask import Flask, Response, jsonify, render_template, request
from pydantic import BaseModel, Field, ValidationError

from tableside.app.app import App
from tableside.app.camera.sources import CODE_MINUTES
from tableside.app.errors import Unavailable
from tableside.app.inputs import Input
from tableside.devices.camera.phone import MOST_PIXELS, PhoneLink, Trouble
from tableside.poker.errors import Malformed
from tableside.server.common import limits
from tableside.server.common.bodies import parse_body, upload
from tableside.server.common.qr import secure_qr_code
from tableside.server.common.sign_in import for_anyone, for_the_camera


class _Code(Input):
    code: str = Field(max_length=100)


class _Report(BaseModel):
    trouble: Trouble | None = None
    battery: int | None = Field(default=None, ge=0, le=100)


def register(site: Flask, app: App) -> None:
    def paired() -> PhoneLink:
        return app.sources.phone(request.headers.get("Authorization", "").removeprefix("Bearer "))

    @site.post("/api/camera/phone")
    def new_phone_code() -> Response:
        app.sources.check_changeable()
        port = site.config["SECURE_PORT"]
        if not port:
            raise Unavailable("A phone needs HTTPS, which only `tableside serve` has.")
        number = port.open(site)
        # After a #, the code is not sent by an app that only previews the link.
        return jsonify(
            secure_qr_code(f"/phone#{app.sources.new_code()}", number, port.address) | {"minutes": CODE_MINUTES}
        )

    @site.get("/phone")
    @for_anyone
    def phone_page() -> str:
        return render_template("phone.html", most_pixels=MOST_PIXELS, most_bytes=limits.most_bytes(limits.FRAME_PATH))

    @site.post("/api/phone/pair")
    @for_the_camera(site)
    def pair_phone() -> Response:
        return jsonify(key=app.sources.pair(parse_body(_Code).code))

    @site.post(limits.FRAME_PATH)
    @for_the_camera(site)
    def take_frame() -> Response:
        link = paired()
        try:
            report = _Report.model_validate(request.args.to_dict())
        except ValidationError as error:
            raise Malformed(f"{error.errors()[0]['loc'][0]}: {error.errors()[0]['msg']}.") from error
        app.sources.battery = report.battery
        if report.trouble:
            link.report(report.trouble)
        has_picture = not report.trouble and link.put(upload)
        return jsonify(has_picture=has_picture, aiming=app.setting_up.is_aiming)

    @site.post("/api/phone/aim")
    @for_the_camera(site)
    def aim_phone() -> Response:
        paired()
        return jsonify(asdict(app.calibration.aim()))
