import gc
import re
import struct
from pathlib import Path

import aubscope
import numpy as np
import pytest

ROOT = Path(__file__).parents[2]
TEXTURE = 0xFFFEFFD90000
TRIANGLE = [[-0.75, -0.5, 0.0], [0.75, -0.5, 0.0], [0.0, 0.875, 0.0]]

pytestmark = pytest.mark.filterwarnings("error")


def sample(name, **options):
    return aubscope.open(ROOT / "traces" / name, xml="builtin", **options)


@pytest.fixture(scope="module")
def gl():
    return sample("tgl-gl.aub.zst")


@pytest.fixture
def damaged(tmp_path):
    path = tmp_path / "batch.bin"
    path.write_bytes(struct.pack("<9I", 0xE0000000, 0x7B000005, 0, 3, 0, 1, 0, 0, 0x05000000))
    return aubscope.open(path, xml="builtin", gen="tgl", raw=0x1000)


def surface(draw, role):
    return next(binding.surface for binding in draw.bindings() if binding.role == role)


def test_a_draw_has_the_attributes_of_its_row(gl):
    draws = list(gl.draws())
    assert [draw.purpose for draw in draws] == ["clear", None, "copy", None, None, None]
    assert (draws[3].vertices, draws[3].instances, draws[3].base_vertex) == (12, 7, -5)
    assert (draws[5].groups, draws[5].vertices) == ([5, 3, 2], None)
    assert draws[3].to_dict() == gl.draw(3).to_dict()
    with pytest.raises(AttributeError):
        _ = draws[3].vertexes
    with pytest.raises(IndexError, match="no draw 6"):
        gl.draw(6)


def test_commands_stream_and_outlive_their_capture():
    commands = sample("tgl-gl.aub.zst").commands()
    gc.collect()
    indexed = next(command for command in commands if command.draw == 3)
    assert (indexed.name, indexed.address, indexed.dwords[0]) == ("3DPRIMITIVE", "0xfffeffddd200", 0x7B000005)
    assert (indexed.fields["Instance Count"], indexed.executes) == (7, True)
    assert next(commands).name == "PIPE_CONTROL"


def test_state_goes_from_names_to_values(gl):
    state = gl.draw(3).state()
    assert state["PS SAMPLER_STATE[0]"]["Texture LOD Bias"] == -1.5
    assert state["SCISSOR_RECT[0]"]["Scissor Rectangle X Min"] == 8


def test_shaders_have_their_hashes_and_listings(gl):
    shaders = gl.draw(3).shaders()
    assert [(shader.stage, shader.simd) for shader in shaders[:2]] == [("vertex", 8), ("fragment", 8)]
    assert (shaders[1].sha1[:8], shaders[1].instructions) == ("2843b0d9", 37)
    assert "EOT" in shaders[1].listing


def test_an_uploaded_texture_is_an_array(gl):
    texture = surface(gl.draw(3), "texture")
    staged = next(binding for binding in gl.draw(2).bindings() if binding.role == "texture")
    expected = np.frombuffer(gl.memory(staged.address, 64 * 64 * 4, draw=2), np.uint8).reshape(64, 64, 4)
    assert np.array_equal(texture.picture(), expected)
    assert np.allclose(np.asarray(texture), expected / 255)
    assert texture.to_bytes() == expected.tobytes()
    with pytest.raises(aubscope.UnavailableError, match="no level 9"):
        texture.to_numpy(level=9)


def test_what_triangles_drew_is_unknown_with_its_cause(gl):
    target = surface(gl.draw(3), "render target")
    with pytest.warns(aubscope.IncompleteWarning, match="draw 1 may have written it"):
        assert np.isnan(target.to_numpy()).all()
    with pytest.raises(aubscope.UnknownError, match="draw 1"):
        gl.memory(target.address, 4, draw=3)


def test_memory_after_a_draw_needs_its_shader_to_run(gl):
    assert gl.memory(TEXTURE, 16, draw=2, after=True) == gl.memory(TEXTURE, 16, draw=gl.draw(3))
    assert gl.memory("0xfffeffdfc0c0", 4) == struct.pack("<f", -0.75)
    with pytest.raises(aubscope.UnknownError, match="turned off"):
        sample("tgl-gl.aub.zst", execute=False).memory(TEXTURE, 16, draw=3)


def test_a_mesh_is_arrays(gl):
    mesh = gl.draw(1).mesh()
    assert mesh.attributes[0].tolist() == TRIANGLE
    assert (np.asarray(mesh).shape, mesh.indices.tolist()) == ((3, 6), [0, 1, 2])
    shapes = mesh.shapes()
    assert shapes.positions[shapes.triangles].tolist() == [TRIANGLE]
    assert (len(gl.draw(3).mesh()), len(gl.draw(3).mesh(instance=2))) == (12 * 7, 12)
    with pytest.raises(aubscope.UnavailableError, match="no instance 7"):
        gl.draw(3).mesh(instance=7)
    with pytest.raises(aubscope.UnavailableError, match="is a dispatch"):
        gl.draw(5).mesh()


def test_passes_and_resources_name_their_draws(gl):
    assert [(found.number, found.work, found.draws) for found in gl.passes()[3:5]] == [
        (3, "upload", [2]),
        (4, "render", [3, 4]),
    ]
    texture = next(resource for resource in gl.resources() if int(resource.address, 16) == TEXTURE)
    assert (texture.writers, texture.readers, texture.width) == ([2], [3], 64)
    assert texture.surface.to_bytes() == surface(gl.draw(3), "texture").to_bytes()


def test_check_diff_and_hangs_give_rows(gl):
    assert gl.check() == []
    assert sample("lnl-vk-frames-hazard-sample.aub.zst").check()[0].rule == "missing-barrier"
    assert gl.diff(sample("tgl-gl-changed.aub.zst"))[0].field == "Depth Test Function"


@pytest.mark.filterwarnings("ignore::aubscope.IncompleteWarning")
def test_a_hang_names_its_command():
    [hang] = sample("constructed-i915-tgl-linux5.15.txt").hangs()
    assert (hang.command, hang.certainty) == ("3DPRIMITIVE", "confirmed")


def test_damage_is_yielded_and_the_walk_goes_on(damaged):
    fault, draw = damaged.draws()
    assert (type(fault), fault.is_error, fault.address, draw.vertices) == (aubscope.Fault, True, "0x1000", 3)
    with pytest.warns(aubscope.IncompleteWarning, match="unknown instruction"):
        assert len(damaged.passes()) == 1


def test_damage_is_raised_on_request(damaged):
    for walk in (damaged.draws, damaged.commands, damaged.passes):
        with pytest.raises(aubscope.Fault, match="unknown instruction"):
            list(walk(strict=True))


def test_a_mesh_that_is_too_large_is_refused(tmp_path):
    path = tmp_path / "batch.bin"
    element, draw = [0x78090001, 1 << 25, 0x11110000], [0x7B000005, 0, 1 << 26, 0, 1, 0, 0]
    path.write_bytes(struct.pack("<11I", *element, *draw, 0x05000000))
    with pytest.raises(aubscope.UnavailableError, match="limit is 1 GiB"):
        aubscope.open(path, xml="builtin", gen="tgl", raw=0x1000).draw(0).mesh()


def test_verify_finds_a_checksum_that_an_early_query_never_reaches(tmp_path, gl):
    packed = bytearray((ROOT / "traces/tgl-gl.aub.zst").read_bytes())
    packed[-1] ^= 1
    (tmp_path / "trace").write_bytes(packed)
    capture = aubscope.open(tmp_path / "trace", xml="builtin")
    assert capture.draw(3).vertices == 12
    with pytest.raises(aubscope.Fault, match="is corrupt"):
        capture.verify()
    assert gl.verify() is None


def test_definitions_that_are_passed_over_get_a_warning():
    with pytest.warns(aubscope.IncompleteWarning, match="has no definitions for Xe2"):
        aubscope.open(ROOT / "traces/lnl-vk.aub.zst", xml=ROOT / "genxml/gen9.xml")


def test_a_file_that_cannot_be_read_raises_with_its_name(tmp_path):
    with pytest.raises(aubscope.CaptureError, match="absent.aub"):
        aubscope.open(tmp_path / "absent.aub")
    with pytest.raises(ValueError, match="nothing"):
        sample("tgl-gl.aub.zst", gen="nothing")


def test_the_manuals_example_prints_what_it_shows(monkeypatch, capsys):
    page = (ROOT / "docs/guides/scripting.md").read_text()
    script, shown = re.search(r"```python\n(.*?)```\s+```text\n(.*?)```", page, re.S).groups()
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("AUBSCOPE_XML", "builtin")
    exec(script, {})
    assert capsys.readouterr().out == shown
