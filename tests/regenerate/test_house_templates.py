import json

from tests.support.edits import append
from tests.support.projects import Project
from tests.support.specs import save


def test_a_template_adds_files_and_a_header_and_is_remembered(tmp_path, language):
    save(tmp_path / "house/FILE_HEADER.jinja", "Part of {{ name }}.")
    save(tmp_path / "house/tools.json.jinja", "{{ tools | map(attribute='name') | list | tojson }}")
    project = Project.create(tmp_path, "app", language, "--template", tmp_path / "house")
    append(project.path / "mcp-scaffold.yaml", "  - name: extra\n")
    project.regenerate()
    assert json.loads((project.path / "tools.json").read_bytes()) == ["echo_upper", "extra"]
    (handler,) = (project.path / project.layout.handlers).glob("extra.*")
    assert handler.read_text().splitlines()[0].endswith(" Part of app.")
    project.lint()


def test_tasks_run_only_with_trust(project, house, tmp_path):
    house(project, **{"copier.yml": f"_tasks: [[touch, {tmp_path / 'ran'}]]"})
    assert "--trust" in project.regenerate().stderr
    assert not (tmp_path / "ran").exists()
    project.regenerate("--trust")
    assert (tmp_path / "ran").exists()


def test_text_from_a_spec_is_not_a_template(project, house):
    house(project, **{"about.jinja": "{{ description }}"})
    append(project.path / "mcp-scaffold.yaml", "description: '{{ 6 * 7 }}'\n")
    project.regenerate()
    assert (project.path / "about").read_text() == "{{ 6 * 7 }}"


def test_new_takes_answers_and_remembers_them(tmp_path):
    save(tmp_path / "house/copier.yml", "team: {type: str}\nsize: {type: int}")
    save(tmp_path / "house/OWNERS.jinja", "{{ team }} {{ size + 1 }}")
    flags = ("--template", tmp_path / "house", "--answer", "team=a=b", "--answer", "size=2")
    project = Project.create(tmp_path, "app", "cpp", *flags)
    assert (project.path / "OWNERS").read_text() == "a=b 3"
    project.regenerate("--check")
