"""What docker/compose.yaml promises a host, read without a Docker engine."""

import yaml
from programs import ROOT

PROJECT = yaml.safe_load((ROOT / "docker/compose.yaml").read_text())
SERVER = PROJECT["services"]["hamlet"]


def sources(service):
    """What is mounted at each place."""
    return {mount.split(":")[1]: mount.split(":")[0] for mount in service["volumes"]}


def test_the_project_and_the_worlds_volume_keep_their_names():
    assert PROJECT["name"] == "hamlet"
    assert PROJECT["volumes"][sources(SERVER)["/var/lib/hamlet"]] == {"name": "hamlet"}


def test_backups_go_to_a_folder_of_the_host_that_is_first_given_to_the_server():
    place = SERVER["environment"]["HAMLET_BACKUP_DIR"]
    folder = sources(SERVER)[place]
    assert folder.startswith(("./", "/")), "`down -v` deletes a volume"
    ((name, wait),) = SERVER["depends_on"].items()
    first = PROJECT["services"][name]
    assert wait == {"condition": "service_completed_successfully"}
    assert (first["entrypoint"], sources(first)) == (["chown", "hamlet:", place], {place: folder})


def test_programs_and_browsers_share_one_port_number():
    assert sorted(SERVER["ports"]) == ["28450:28450/tcp", "28450:28450/udp"]
