# docs/languages.md describes each key.
languages:
  java:
    name: Java
    extensions: [.java]
    dialect: java
    time_factor: 2
    start_ms: 100
    install: install OpenJDK, as with `sudo apt install default-jdk-headless`
    version: javac -version
    home: javac -J-XshowSettings:properties -version
    home_pattern: 'java\.home = (.+?)(?:.jre)?$'
    reads: [/etc/java*]
    build: >-
      javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData
      -J-XX:ActiveProcessorCount=1 -J-Xms64m -J-Xmx{heap_mib}m -J-Xss64m -J-Dfile.encoding=UTF-8
      -J-Dstderr.encoding=UTF-8 -encoding UTF-8 -proc:none -nowarn -Xmaxerrs 10 -d . {source}
    artifacts: ["**/*.class"]
    # A small young generation: garbage must not count as the program's memory.
    run: >-
      java -XX:+UseSerialGC -XX:-UsePerfData -XX:ActiveProcessorCount=2
      -Xms16m -Xmn12m -Xmx{heap_mib}m -Xss{stack_mib}m -XX:MaxJavaStackTraceDepth=200
      -DONLINE_JUDGE=true -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8
      -Djava.io.tmpdir={scratch} -cp {box} {main}
    env: {LD_LIBRARY_PATH: "{home}/lib/server:{home}/lib"}
    overhead: 40
    reserve: 64
    out_of_memory: 'java\.lang\.OutOfMemoryError(?!: unable to create)'
    example: |
      public class Main {
          public static void main(String[] args) {
              System.out.println(2 * new java.util.Scanner(System.in).nextInt());
          }
      }
    starter: |
      import java.util.*;

      class Main {
          public static void main(String[] args) {
              Scanner in = new Scanner(System.in);
              List<String> tokens = new ArrayList<>();
              while (in.hasNext()) tokens.add(in.next());
              // Work out the answer, and print it.
          }
      }
