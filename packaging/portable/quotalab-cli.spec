# scripts/package defines version, and tree, which is the folder that the command line's archive is made from.
Name: quotalab-cli
Version: %{version}
Release: 1
Summary: Simulator of HTCondor's negotiator, for designing group quotas
License: GPL-3.0-or-later
# The bundled libraries are private. The package neither offers them nor asks for the host's.
AutoReqProv: no

# The files are packed as they are, without links to their build IDs, which a host's own libraries could share.
%global __os_install_post %{nil}
%global _build_id_links none
%global _binary_payload w6.gzdio

%description
Shows what HTCondor's negotiator will do with a set of group quotas, from a
site's config and its pool's ads, before they are deployed. It bundles every
library that it needs. Their licences are in /usr/share/licenses/quotalab.

%install
mkdir -p '%{buildroot}'
cp -a '%{tree}' '%{buildroot}/usr'

%files
/usr/bin/quotalab-cli
/usr/lib/quotalab
/usr/share/quotalab
/usr/share/bash-completion/completions/quotalab-cli
/usr/share/zsh/site-functions/_quotalab-cli
%doc /usr/share/man/man1/quotalab-cli.1
%doc /usr/share/doc/quotalab
%license /usr/share/licenses/quotalab
