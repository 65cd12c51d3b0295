- name: Set up or upgrade the hub
  hosts: hub
  become: true
  gather_facts: false
  # Nodes must never be newer than the hub's schema.
  any_errors_fatal: true
  vars:
    unit: copydesk-hub
    hub: "{{ inventory_hostname }}"
  tasks:
    - name: Check that there is one hub
      ansible.builtin.assert:
        that: groups.hub | length == 1
        fail_msg: The group `hub` must have one host.
        quiet: true

    - name: Install
      ansible.builtin.import_tasks: tasks/install.yaml
      environment: "{{ copydesk_environment | default({}) }}"

    - name: Copy the settings
      ansible.builtin.copy:
        src: "{{ item }}"
        dest: /var/lib/copydesk/
        owner: copydesk
        group: copydesk
        mode: "0600"
      loop: "{{ copydesk_settings | default([]) }}"
      diff: false
      register: settings

    # The service's user works in one folder only, so all of its jobs are that folder's.
    - name: Adopt what a release without projects stored
      ansible.builtin.shell:
        cmd: |
          [ -d .local/share/copydesk/postgres/data ] && [ ! -e .local/share/copydesk/project.json ] || exit 0
          /usr/local/bin/copydesk project adopt --no-pause && echo changed
        chdir: /var/lib/copydesk
      register: adoption
      changed_when: adoption.stdout == "changed"
      # With a Postgres of your own, it has nothing to adopt.
      failed_when: adoption.rc != 0 and "database_url" not in adoption.stderr

    - name: Start
      ansible.builtin.import_tasks: tasks/start.yaml
      vars:
        restart: "{{ settings is changed or variables is changed or unit_files is changed }}"

- name: Set up or upgrade the nodes
  hosts: nodes
  become: true
  gather_facts: false
  # A node that fails ends the play, so the others keep the version that works.
  serial: 1
  vars:
    unit: copydesk-worker
    hub: "{{ groups.hub[0] }}"
  tasks:
    - name: Check that the node is not the hub
      ansible.builtin.assert:
        that: inventory_hostname not in groups.hub
        fail_msg: The hub has a worker already. Take it out of the group `nodes`.
        quiet: true

    - name: Get an invitation
      delegate_to: "{{ hub }}"
      vars:
        address: "{{ copydesk_hub_address | default(hostvars[hub].ansible_host) | default(hub) }}"
      block:
        - name: See whether the embedded servers are open at this address
          ansible.builtin.shell: |
            data=$(/usr/local/bin/copydesk project list | awk '$2 == "this" { print $NF }')
            [ -d "$data/postgres" ] || exit 0
            grep -qsF {{ address | to_json | quote }} "$data/hub/hub.json"
          register: opened
          changed_when: false
          failed_when: false

        # A hub that is still starting would leave the invitation to restart them, outside the unit.
        - name: Stop the hub while they are opened
          ansible.builtin.systemd: {name: copydesk-hub, state: stopped}
          when: opened.rc != 0

        - name: Invite
          ansible.builtin.command: /usr/local/bin/copydesk node invite {{ address | quote }}
          register: invitation
          changed_when: opened.rc != 0
          failed_when: false
          no_log: true

        - name: Start the hub again
          ansible.builtin.import_tasks: tasks/start.yaml
          vars: {unit: copydesk-hub, restart: false}
          when: opened.rc != 0

        - name: Check that the hub gave one
          ansible.builtin.assert:
            that: invitation.rc == 0
            fail_msg: "{{ invitation.stderr | default('') or invitation.msg }}"
            quiet: true

    - name: Install
      ansible.builtin.import_tasks: tasks/install.yaml
      environment: "{{ copydesk_environment | default({}) }}"

    - name: Join the hub
      ansible.builtin.shell:
        cmd: |
          digest() { cat copydesk.toml .env hub-ca.pem 2>/dev/null | sha256sum; }
          before=$(digest)
          /usr/local/bin/copydesk node join --force - >&2 || exit
          [ "$before" = "$(digest)" ] || echo changed
        chdir: /var/lib/copydesk
        stdin: "{{ invitation.stdout }}"
      register: settings
      changed_when: settings.stdout == "changed"
      failed_when: false
      no_log: true

    - name: Check that it joined
      ansible.builtin.assert:
        that: settings.rc == 0
        fail_msg: "{{ settings.stderr | default('') or settings.msg }}"
        quiet: true

    - name: Start
      ansible.builtin.import_tasks: tasks/start.yaml
      vars:
        restart: "{{ settings is changed or variables is changed or unit_files is changed }}"
