- name: Check that a package is named
  ansible.builtin.assert:
    that: copydesk_package | default('') is search('[/@]')
    # A bare name would install whatever a stranger has published under it.
    fail_msg: Set copydesk_package to the path of a wheel, or to a URL that pip can install.
    quiet: true
  when: not copydesk_own_index | default(false) | bool

- name: Install the system's packages
  ansible.builtin.apt:
    name: "{{ ['ca-certificates', 'fonts-wqy-microhei', 'python3-venv'] + ['git'] * ('git+' in copydesk_package) }}"
    install_recommends: false
    cache_valid_time: 3600

- name: Add the user
  ansible.builtin.user:
    name: copydesk
    system: true
    home: /var/lib/copydesk
    create_home: false
    shell: /usr/sbin/nologin

- name: Make the folders
  ansible.builtin.file:
    path: "{{ item.path }}"
    state: directory
    owner: "{{ item.owner }}"
    group: "{{ item.owner }}"
    mode: "{{ item.mode }}"
  loop:
    - {path: /opt/copydesk, owner: root, mode: "0755"}
    - {path: /var/lib/copydesk, owner: copydesk, mode: "0700"}

- name: Write the service's variables
  ansible.builtin.copy:
    content: |
      # Written by Ansible, from copydesk_environment.
      {% for name, value in (copydesk_environment | default({})).items() %}
      {{ name }}={{ value | string | quote }}
      {% endfor %}
    dest: /etc/default/copydesk
    group: copydesk
    mode: "0640"
  diff: false
  register: variables

- name: Install the unit and the command
  ansible.builtin.copy:
    src: "{{ playbook_dir }}/../systemd/{{ item.name }}"
    dest: "{{ item.folder }}/"
    mode: "{{ item.mode }}"
  loop:
    - {name: "{{ unit }}.service", folder: /etc/systemd/system, mode: "0644"}
    - {name: copydesk, folder: /usr/local/bin, mode: "0755"}
  register: unit_files

- name: Read what is installed
  ansible.builtin.command: cat /opt/copydesk/installed
  register: installed
  changed_when: false
  failed_when: false
  check_mode: false

- name: Install another version
  vars:
    is_file: "{{ copydesk_package is search('[.]whl$') and '://' not in copydesk_package }}"
    constraints: "{{ copydesk_constraints | default(playbook_dir + '/../../constraints.txt') }}"
    # By content, since a rebuilt wheel may keep its version.
    wanted: "{{ [lookup('pipe', 'cksum <' + copydesk_package | expanduser | quote) if is_file else copydesk_package,
      lookup('file', constraints)] | join | hash('sha256') }}"
  when: installed.stdout != wanted
  block:
    - name: Copy the package and its pins
      ansible.builtin.copy:
        src: "{{ item.src }}"
        dest: /opt/copydesk/{{ item.name }}
        mode: "0644"
      loop: "{{ [{'src': constraints, 'name': 'constraints.txt'}]
        + [{'src': copydesk_package, 'name': copydesk_package | basename}] * is_file }}"

    - name: Download everything while the old version still runs
      ansible.builtin.shell:
        cmd: |
          set -e
          umask 022
          [ -x venv/bin/pip ] || python3 -m venv venv
          rm -rf wheels
          venv/bin/pip wheel --quiet --wheel-dir wheels --constraint constraints.txt \
            {{ (copydesk_package | basename if is_file else copydesk_package) | quote }}
          ls wheels/copydesk-*.whl
        chdir: /opt/copydesk
      changed_when: true

    - name: Back up the hub
      # By way of a new file, because an empty hub's backup replaces none.
      ansible.builtin.shell:
        cmd: rm -f upgrade.new && /usr/local/bin/copydesk backup upgrade.new && mv upgrade.new before-upgrade.backup
        chdir: /var/lib/copydesk
      when:
        - unit == "copydesk-hub" and installed.rc == 0
        - copydesk_backup | default(true) | bool
      changed_when: true

    # A running worker imports some modules late, and would mix two versions.
    - name: Drain and stop the old version
      ansible.builtin.systemd:
        name: "{{ unit }}"
        state: stopped
        daemon_reload: true

    - name: Install the download
      ansible.builtin.shell:
        cmd: |
          set -e
          umask 022
          rm -f installed
          # pip would keep a copydesk of the same version.
          venv/bin/pip uninstall --quiet --yes copydesk
          venv/bin/pip install --quiet --no-index --no-deps wheels/*.whl
          rm -rf wheels ./*.whl
          echo {{ wanted }} > installed
        chdir: /opt/copydesk
      changed_when: true
