# One world. For another, copy this file, and change the name throughout and hostPort.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: hamlet-valley
spec:
  # The world file needs a disk of its own, not a network file system.
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 10Gi
---
# Not a Fleet, whose replicas would share the volume.
apiVersion: agones.dev/v1
kind: GameServer
metadata:
  name: hamlet-valley
  labels:
    app.kubernetes.io/name: hamlet
spec:
  ports:
    - name: game
      # Players and other worlds keep this port, so it must outlast a restart.
      # GKE Autopilot refuses Static: there, use Dynamic and remove hostPort.
      portPolicy: Static
      hostPort: 28450
      containerPort: 28450
      # UDP for programs, and TCP for browsers.
      protocol: TCPUDP
  health:
    # Time to open the world, since health begins with the first tick.
    initialDelaySeconds: 30
    # With these, SIGTERM comes about 30 s after the last tick.
    periodSeconds: 5
    failureThreshold: 3
  counters:
    # The server sets both numbers.
    players:
      count: 0
      capacity: 200
  # Nothing makes an evicted GameServer again. This also blocks `kubectl drain`, until the
  # GameServer is deleted.
  eviction:
    safe: Never
  template:
    spec:
      # Time to save on a slow disk.
      terminationGracePeriodSeconds: 120
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: hamlet
          # Built from docker/Dockerfile, and pushed to where the cluster can pull it.
          image: registry.example.com/hamlet:0.2.0
          # Any setting: see `hamlet serve --help`.
          env:
            - name: HAMLET_WORLD
              value: /var/lib/hamlet/world
            # Or there would be one for each of the node's cores.
            - name: HAMLET_WORKERS
              value: "2"
          resources:
            requests:
              cpu: "1"
              memory: 1Gi
            limits:
              memory: 1Gi
          securityContext:
            runAsUser: 10001
            runAsGroup: 10001
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: data
              mountPath: /var/lib/hamlet
            - name: tmp
              mountPath: /tmp
      # Or a Service named hamlet would set HAMLET_PORT.
      enableServiceLinks: false
      volumes:
        - name: data
          persistentVolumeClaim:
            claimName: hamlet-valley
        - name: tmp
          emptyDir: {}
