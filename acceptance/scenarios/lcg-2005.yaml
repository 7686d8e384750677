# The LHC Computing Grid in November 2005: 188,041 real one-slot jobs at 170 sites, a grid for each
# top-level domain. The log gives no site sizes: each has 60% of its own peak demand, so busy grids
# must borrow. Right result: every job completes, and some run in other grids.
# The log is not in the repository: see docs/evidence/public-data.md.
name: lcg-2005
grids:
  - name: at
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [128, 129]}
    sites:
      - {name: uibk-ac-at, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
      - {name: oeaw-ac-at, slots: 5, provisioning: {policy: fixed-share, share: 100%}}
  - name: be
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [111, 112, 130]}
    sites:
      - {name: atlantis-ugent-be, slots: 1, provisioning: {policy: fixed-share, share: 100%}}
      - {name: iihe-ac-be, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
      - {name: ucl-ac-be, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
  - name: bg
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [22, 59, 60, 65]}
    sites:
      - {name: grid-acad-bg, slots: 4, provisioning: {policy: fixed-share, share: 100%}}
      - {name: grid-bas-bg, slots: 18, provisioning: {policy: fixed-share, share: 100%}}
      - {name: inrne-bas-bg, slots: 5, provisioning: {policy: fixed-share, share: 100%}}
      - {name: imbm-bas-bg, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
  - name: by
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [159]}
    sites:
      - {name: itk-110-bas-net-by, slots: 1, provisioning: {policy: fixed-share, share: 100%}}
  - name: ca
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [15, 30, 72, 94]}
    sites:
      - {name: lps-umontreal-ca, slots: 6, provisioning: {policy: fixed-share, share: 100%}}
      - {name: lcgce01-triumf-ca, slots: 18, provisioning: {policy: fixed-share, share: 100%}}
      - {name: physics-utoronto-ca, slots: 33, provisioning: {policy: fixed-share, share: 100%}}
      - {name: nic-ualberta-ca, slots: 4, provisioning: {policy: fixed-share, share: 100%}}
  - name: ch
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [18, 40, 140]}
    sites:
      - {name: projects-cscs-ch, slots: 62, provisioning: {policy: fixed-share, share: 100%}}
      - {name: lxgate13-cern-ch, slots: 846, provisioning: {policy: fixed-share, share: 100%}}
      - {name: lxn1184-cern-ch, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
  - name: cn
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [82, 152]}
    sites:
      - {name: sdg-ac-cn, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
      - {name: ihep-ac-cn, slots: 6, provisioning: {policy: fixed-share, share: 100%}}
  - name: com
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [47, 91]}
    sites:
      - {name: fr-cgg-com, slots: 11, provisioning: {policy: fixed-share, share: 100%}}
      - {name: prd-hp-com, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
  - name: cy
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [58]}
    sites:
      - {name: ucy-ac-cy, slots: 11, provisioning: {policy: fixed-share, share: 100%}}
  - name: cz
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [110, 144]}
    sites:
      - {name: farm-particle-cz, slots: 14, provisioning: {policy: fixed-share, share: 100%}}
      - {name: skurut17-cesnet-cz, slots: 3, provisioning: {policy: fixed-share, share: 100%}}
  - name: de
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [9, 11, 14, 86, 101, 108, 114, 135, 137, 143, 145, 156, 157, 161, 165, 166, 170]}
    sites:
      - {name: grid-ce-desy-de, slots: 219, provisioning: {policy: fixed-share, share: 100%}}
      - {name: physik-uni-karlsruhe-de, slots: 9, provisioning: {policy: fixed-share, share: 100%}}
      - {name: physik-rwth-aachen-de, slots: 133, provisioning: {policy: fixed-share, share: 100%}}
      - {name: itwm-fhg-de, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
      - {name: bfg-uni-freiburg-de, slots: 10, provisioning: {policy: fixed-share, share: 100%}}
      - {name: physik-uni-dortmund-de, slots: 29, provisioning: {policy: fixed-share, share: 100%}}
      - {name: physik-uni-wuppertal-de, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
      - {name: lcg-ce-gsi-de, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
      - {name: lcg-ce-std-gsi-de, slots: 1, provisioning: {policy: fixed-share, share: 100%}}
      - {name: scai-fraunhofer-de, slots: 11, provisioning: {policy: fixed-share, share: 100%}}
      - {name: zeus-ce-desy-de, slots: 14, provisioning: {policy: fixed-share, share: 100%}}
      - {name: lcg-gridka-ce-fzk-de, slots: 363, provisioning: {policy: fixed-share, share: 100%}}
      - {name: a01-004-164-gridka-de, slots: 1, provisioning: {policy: fixed-share, share: 100%}}
      - {name: zih-tu-dresden-de, slots: 1, provisioning: {policy: fixed-share, share: 100%}}
      - {name: globe-ce1-ifh-de, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
      - {name: inf-tu-dresden-de, slots: 1, provisioning: {policy: fixed-share, share: 100%}}
      - {name: lcg-lrz-ce-lrz-muenchen-de, slots: 1, provisioning: {policy: fixed-share, share: 100%}}
  - name: dk
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [133]}
    sites:
      - {name: lcg-ce-dcgc-dk, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
  - name: edu
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [136]}
    sites:
      - {name: its-uiowa-edu, slots: 4, provisioning: {policy: fixed-share, share: 100%}}
  - name: es
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [10, 16, 17, 26, 32, 42, 46, 49, 66, 67, 68, 69, 70]}
    sites:
      - {name: usc-cesga-es, slots: 4, provisioning: {policy: fixed-share, share: 100%}}
      - {name: lcg02-ciemat-es, slots: 97, provisioning: {policy: fixed-share, share: 100%}}
      - {name: ce01-pic-es, slots: 225, provisioning: {policy: fixed-share, share: 100%}}
      - {name: cnb-uam-es, slots: 5, provisioning: {policy: fixed-share, share: 100%}}
      - {name: bifi-unizar-es, slots: 4, provisioning: {policy: fixed-share, share: 100%}}
      - {name: ce00-inta-es, slots: 161, provisioning: {policy: fixed-share, share: 100%}}
      - {name: egee-cesga-es, slots: 5, provisioning: {policy: fixed-share, share: 100%}}
      - {name: ecm-ub-es, slots: 5, provisioning: {policy: fixed-share, share: 100%}}
      - {name: ific-uv-es, slots: 9, provisioning: {policy: fixed-share, share: 100%}}
      - {name: ifaece01-pic-es, slots: 6, provisioning: {policy: fixed-share, share: 100%}}
      - {name: ifca-org-es, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
      - {name: ft-uam-es, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
      - {name: dsic-upv-es, slots: 8, provisioning: {policy: fixed-share, share: 100%}}
  - name: fr
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [8, 27, 33, 73, 84, 89, 142, 158]}
    sites:
      - {name: cclcgceli02-in2p3-fr, slots: 366, provisioning: {policy: fixed-share, share: 100%}}
      - {name: datagrid-jussieu-fr, slots: 11, provisioning: {policy: fixed-share, share: 100%}}
      - {name: grid-cnrs-fr, slots: 18, provisioning: {policy: fixed-share, share: 100%}}
      - {name: clrlcgce01-in2p3-fr, slots: 8, provisioning: {policy: fixed-share, share: 100%}}
      - {name: clrlcgce02-in2p3-fr, slots: 4, provisioning: {policy: fixed-share, share: 100%}}
      - {name: lal-in2p3-fr, slots: 11, provisioning: {policy: fixed-share, share: 100%}}
      - {name: datagrid-cea-fr, slots: 8, provisioning: {policy: fixed-share, share: 100%}}
      - {name: nanlcg01-in2p3-fr, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
  - name: gov
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [52]}
    sites:
      - {name: cmslcgce-fnal-gov, slots: 585, provisioning: {policy: fixed-share, share: 100%}}
  - name: gr
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [20, 57, 61, 71, 78, 146, 154]}
    sites:
      - {name: it-uom-gr, slots: 8, provisioning: {policy: fixed-share, share: 100%}}
      - {name: ics-forth-gr, slots: 3, provisioning: {policy: fixed-share, share: 100%}}
      - {name: isabella-grnet-gr, slots: 26, provisioning: {policy: fixed-share, share: 100%}}
      - {name: grid-auth-gr, slots: 14, provisioning: {policy: fixed-share, share: 100%}}
      - {name: hep-ntua-gr, slots: 11, provisioning: {policy: fixed-share, share: 100%}}
      - {name: gridctb-uoa-gr, slots: 1, provisioning: {policy: fixed-share, share: 100%}}
      - {name: inp-demokritos-gr, slots: 10, provisioning: {policy: fixed-share, share: 100%}}
  - name: hr
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [148]}
    sites:
      - {name: grid1-irb-hr, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
  - name: hu
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [51, 168]}
    sites:
      - {name: grid109-kfki-hu, slots: 76, provisioning: {policy: fixed-share, share: 100%}}
      - {name: hpcc-sztaki-hu, slots: 1, provisioning: {policy: fixed-share, share: 100%}}
  - name: ie
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [13, 115, 117, 118, 119, 120, 121, 122, 123, 124, 125, 126, 127]}
    sites:
      - {name: cs-tcd-ie, slots: 5, provisioning: {policy: fixed-share, share: 100%}}
      - {name: gridgate-ait-ie, slots: 1, provisioning: {policy: fixed-share, share: 100%}}
      - {name: gridgate-dcu-ie, slots: 1, provisioning: {policy: fixed-share, share: 100%}}
      - {name: gridgate-dit-ie, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
      - {name: grid-ul-ie, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
      - {name: gridgate-itcarlow-ie, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
      - {name: gridgate-it-tallaght-ie, slots: 1, provisioning: {policy: fixed-share, share: 100%}}
      - {name: gridgate-ittralee-ie, slots: 1, provisioning: {policy: fixed-share, share: 100%}}
      - {name: gridgate-nuim-ie, slots: 1, provisioning: {policy: fixed-share, share: 100%}}
      - {name: gridgate-rcsi-ie, slots: 1, provisioning: {policy: fixed-share, share: 100%}}
      - {name: scg-nuigalway-ie, slots: 1, provisioning: {policy: fixed-share, share: 100%}}
      - {name: gridgate-wit-ie, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
      - {name: gridgate-ucd-ie, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
  - name: il
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [45, 53, 88, 153]}
    sites:
      - {name: weizmann-ac-il, slots: 10, provisioning: {policy: fixed-share, share: 100%}}
      - {name: tau-ac-il, slots: 9, provisioning: {policy: fixed-share, share: 100%}}
      - {name: openu-ac-il, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
      - {name: technion-ac-il, slots: 1, provisioning: {policy: fixed-share, share: 100%}}
  - name: in
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [149]}
    sites:
      - {name: indiacms-res-in, slots: 4, provisioning: {policy: fixed-share, share: 100%}}
  - name: it
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [6, 19, 35, 36, 39, 41, 44, 48, 50, 54, 56, 75, 77, 97, 99, 107, 113, 150, 151, 160, 169]}
    sites:
      - {name: ba-infn-it, slots: 132, provisioning: {policy: fixed-share, share: 100%}}
      - {name: na-infn-it, slots: 24, provisioning: {policy: fixed-share, share: 100%}}
      - {name: itb-cnr-it, slots: 8, provisioning: {policy: fixed-share, share: 100%}}
      - {name: to-infn-it, slots: 10, provisioning: {policy: fixed-share, share: 100%}}
      - {name: fe-infn-it, slots: 8, provisioning: {policy: fixed-share, share: 100%}}
      - {name: cnaf-infn-it, slots: 334, provisioning: {policy: fixed-share, share: 100%}}
      - {name: ct-infn-it, slots: 11, provisioning: {policy: fixed-share, share: 100%}}
      - {name: lnl-infn-it, slots: 36, provisioning: {policy: fixed-share, share: 100%}}
      - {name: pd-infn-it, slots: 23, provisioning: {policy: fixed-share, share: 100%}}
      - {name: ca-infn-it, slots: 9, provisioning: {policy: fixed-share, share: 100%}}
      - {name: fi-infn-it, slots: 11, provisioning: {policy: fixed-share, share: 100%}}
      - {name: bo-infn-it, slots: 4, provisioning: {policy: fixed-share, share: 100%}}
      - {name: egee-unile-it, slots: 11, provisioning: {policy: fixed-share, share: 100%}}
      - {name: mi-infn-it, slots: 8, provisioning: {policy: fixed-share, share: 100%}}
      - {name: lnf-infn-it, slots: 6, provisioning: {policy: fixed-share, share: 100%}}
      - {name: roma1-infn-it, slots: 14, provisioning: {policy: fixed-share, share: 100%}}
      - {name: pg-infn-it, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
      - {name: pi-infn-it, slots: 37, provisioning: {policy: fixed-share, share: 100%}}
      - {name: ts-infn-it, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
      - {name: ilc-cnr-it, slots: 1, provisioning: {policy: fixed-share, share: 100%}}
      - {name: pv-infn-it, slots: 1, provisioning: {policy: fixed-share, share: 100%}}
  - name: jp
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [106]}
    sites:
      - {name: dgce0-icepp-jp, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
  - name: kr
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [155]}
    sites:
      - {name: knu-ac-kr, slots: 3, provisioning: {policy: fixed-share, share: 100%}}
  - name: mk
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [62]}
    sites:
      - {name: ii-edu-mk, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
  - name: nl
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [29, 55]}
    sites:
      - {name: tbn20-nikhef-nl, slots: 207, provisioning: {policy: fixed-share, share: 100%}}
      - {name: matrix-sara-nl, slots: 102, provisioning: {policy: fixed-share, share: 100%}}
  - name: pk
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [83, 95]}
    sites:
      - {name: pakgrid-org-pk, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
      - {name: ncp-edu-pk, slots: 3, provisioning: {policy: fixed-share, share: 100%}}
  - name: pl
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [37, 80, 98, 102]}
    sites:
      - {name: ce-polgrid-pl, slots: 5, provisioning: {policy: fixed-share, share: 100%}}
      - {name: wcss-wroc-pl, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
      - {name: cyf-kr-edu-pl, slots: 41, provisioning: {policy: fixed-share, share: 100%}}
      - {name: man-poznan-pl, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
  - name: pt
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [100]}
    sites:
      - {name: ce01-lip-pt, slots: 10, provisioning: {policy: fixed-share, share: 100%}}
  - name: ro
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [1, 147]}
    sites:
      - {name: grid-ici-ro, slots: 11, provisioning: {policy: fixed-share, share: 100%}}
      - {name: tbat01-nipne-ro, slots: 1, provisioning: {policy: fixed-share, share: 100%}}
  - name: ru
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [3, 7, 31, 43, 81, 87, 132, 138, 162, 163, 167]}
    sites:
      - {name: grid-kiae-ru, slots: 54, provisioning: {policy: fixed-share, share: 100%}}
      - {name: pnpi-nw-ru, slots: 5, provisioning: {policy: fixed-share, share: 100%}}
      - {name: ceitep-itep-ru, slots: 15, provisioning: {policy: fixed-share, share: 100%}}
      - {name: sinp-msu-ru, slots: 26, provisioning: {policy: fixed-share, share: 100%}}
      - {name: ce-keldysh-ru, slots: 4, provisioning: {policy: fixed-share, share: 100%}}
      - {name: inr-troitsk-ru, slots: 3, provisioning: {policy: fixed-share, share: 100%}}
      - {name: lcgce01-jinr-ru, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
      - {name: lcgce-psn-ru, slots: 3, provisioning: {policy: fixed-share, share: 100%}}
      - {name: grid8-wdcb-ru, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
      - {name: alice01-spbu-ru, slots: 1, provisioning: {policy: fixed-share, share: 100%}}
      - {name: lcg-parallel-ru, slots: 1, provisioning: {policy: fixed-share, share: 100%}}
  - name: se
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [90, 92, 109]}
    sites:
      - {name: hpc2n-umu-se, slots: 3, provisioning: {policy: fixed-share, share: 100%}}
      - {name: nsc-liu-se, slots: 6, provisioning: {policy: fixed-share, share: 100%}}
      - {name: pdc-kth-se, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
  - name: sg
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [141]}
    sites:
      - {name: ngp-org-sg, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
  - name: si
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [134]}
    sites:
      - {name: lcgce-ijs-si, slots: 1, provisioning: {policy: fixed-share, share: 100%}}
  - name: sk
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [103, 104, 105, 139]}
    sites:
      - {name: grid-tuke-sk, slots: 11, provisioning: {policy: fixed-share, share: 100%}}
      - {name: ce-iep-grid-saske-sk, slots: 44, provisioning: {policy: fixed-share, share: 100%}}
      - {name: ui-savba-sk, slots: 9, provisioning: {policy: fixed-share, share: 100%}}
      - {name: fmph-uniba-sk, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
  - name: su
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [5]}
    sites:
      - {name: m45-ihep-su, slots: 11, provisioning: {policy: fixed-share, share: 100%}}
  - name: tr
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [64]}
    sites:
      - {name: ulakbim-gov-tr, slots: 3, provisioning: {policy: fixed-share, share: 100%}}
  - name: tw
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [79, 131]}
    sites:
      - {name: ncu-edu-tw, slots: 51, provisioning: {policy: fixed-share, share: 100%}}
      - {name: sinica-edu-tw, slots: 21, provisioning: {policy: fixed-share, share: 100%}}
  - name: uk
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [2, 4, 12, 21, 23, 24, 25, 28, 34, 38, 74, 76, 85, 93, 96, 116, 164]}
    sites:
      - {name: lancs-ac-uk, slots: 134, provisioning: {policy: fixed-share, share: 100%}}
      - {name: liv-ac-uk, slots: 5, provisioning: {policy: fixed-share, share: 100%}}
      - {name: rl-ac-uk, slots: 291, provisioning: {policy: fixed-share, share: 100%}}
      - {name: rhul-ac-uk, slots: 35, provisioning: {policy: fixed-share, share: 100%}}
      - {name: bham-ac-uk, slots: 22, provisioning: {policy: fixed-share, share: 100%}}
      - {name: ed-ac-uk, slots: 26, provisioning: {policy: fixed-share, share: 100%}}
      - {name: qmul-ac-uk, slots: 99, provisioning: {policy: fixed-share, share: 100%}}
      - {name: ic-ac-uk, slots: 237, provisioning: {policy: fixed-share, share: 100%}}
      - {name: ucl-ac-uk, slots: 13, provisioning: {policy: fixed-share, share: 100%}}
      - {name: ox-ac-uk, slots: 20, provisioning: {policy: fixed-share, share: 100%}}
      - {name: shef-ac-uk, slots: 51, provisioning: {policy: fixed-share, share: 100%}}
      - {name: scotgrid-ac-uk, slots: 12, provisioning: {policy: fixed-share, share: 100%}}
      - {name: brunel-ac-uk, slots: 15, provisioning: {policy: fixed-share, share: 100%}}
      - {name: bris-ac-uk, slots: 3, provisioning: {policy: fixed-share, share: 100%}}
      - {name: cam-ac-uk, slots: 10, provisioning: {policy: fixed-share, share: 100%}}
      - {name: arm-ac-uk, slots: 2, provisioning: {policy: fixed-share, share: 100%}}
      - {name: besc-ac-uk, slots: 1, provisioning: {policy: fixed-share, share: 100%}}
  - name: yu
    workload: {trace: ../../../shared/data/swf/LCG-2005.swf.gz, partitions: [63]}
    sites:
      - {name: bg-ac-yu, slots: 30, provisioning: {policy: fixed-share, share: 100%}}
peering:
  - {topology: mesh}
