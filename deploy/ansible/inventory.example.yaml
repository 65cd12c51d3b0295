all:
  vars:
    ansible_user: root
    copydesk_package: "{{ inventory_dir }}/dist/copydesk-0.2.0-py3-none-any.whl"
    copydesk_settings: ["{{ inventory_dir }}/copydesk.toml", "{{ inventory_dir }}/.env"]
hub:
  hosts:
    hub1: {ansible_host: 192.0.2.10}
nodes:
  hosts:
    node1: {ansible_host: 192.0.2.11}
    node2: {ansible_host: 192.0.2.12}
