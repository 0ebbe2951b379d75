<?xml version="1.0" encoding="UTF-8"?>
<!-- The command line with all that it needs but Java. It is nearly all jars, so it is not compressed again. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>command-line</id>
  <formats>
    <format>tar</format>
  </formats>
  <files>
    <file>
      <source>../gbx</source>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../LICENSE</source>
    </file>
    <file>
      <source>src/main/cli/jvm.options</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <source>${project.build.directory}/archive.classpath</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <source>${project.build.directory}/${project.build.finalName}.jar</source>
      <outputDirectory>lib</outputDirectory>
    </file>
  </files>
  <dependencySets>
    <dependencySet>
      <scope>provided</scope>
      <useProjectArtifact>false</useProjectArtifact>
      <outputDirectory>lib</outputDirectory>
    </dependencySet>
  </dependencySets>
</assembly>
