<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.quotalab.Quotalab</id>
  <name>Quotalab</name>
  <summary>Design HTCondor group quotas, and see who gets what</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Quotalab shows what HTCondor's negotiator will do with your group quotas, before you deploy them. Load your
      config and your pool's ads, change a quota, watch the negotiation cycles play out, and export the config.
    </p>
    <p>It comes with examples, lessons on fair share, and a command line for central managers and CI.</p>
  </description>
  <launchable type="desktop-id">quotalab.desktop</launchable>
  <provides>
    <binary>quotalab</binary>
    <binary>quotalab-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
