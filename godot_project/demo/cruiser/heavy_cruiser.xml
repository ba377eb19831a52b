<?xml version="1.0" encoding="UTF-8"?>
<!-- The HeavyCruiser as a template. The hull is its body, and eight parts hang from it.
     It has no models, so it is shown by its shapes. -->
<BigShip version="1" name="HeavyCruiser" mass="22000" maxhealth="1000"
         maxshield="300" shieldrechargerate="20" maxboost="100" boostrechargerate="12"
         maxspeed="40" maxturnrate="30" gyroacceleration="100">
  <engines>
    <Engine name="mainEngine" position="0, 0, 13" thrust="200000" />
  </engines>

  <turrets>
    <Turret name="topTurret" position="0, 3.2, -6" minpitch="-5">
      <weapons><Weapon position="0, 0, -1" damage="4" firerate="6" maxrange="200" /></weapons>
    </Turret>
    <Turret name="bottomTurret" position="0, -3.2, 2" roll="180" minpitch="-5">
      <weapons><Weapon position="0, 0, -1" damage="4" firerate="6" maxrange="200" /></weapons>
    </Turret>
  </turrets>

  <attached>
    <ShipPart name="frontL" position="-2.6, 0, -16" mass="1500" maxhealth="120"
              damageabsorption="0.8" destroymode="detach">
      <weapons>
        <Weapon name="laserL" position="0, 0, -6" damage="3" firerate="10" shotcolor="#59d9ff" />
      </weapons>
      <collisionShapes>
        <BoxCollisionShape halfExtents="1.2, 0.9, 4" />
        <CylinderCollisionShape radius="0.25" height="2" position="0, 0, -5" pitch="90"
                                color="#30343c" />
      </collisionShapes>
    </ShipPart>

    <ShipPart name="partL" position="-5.5, 0, -4" mass="2000" maxhealth="150"
              damageabsorption="0.8" destroymode="detach" color="#d9822b">
      <collisionShapes>
        <BoxCollisionShape halfExtents="1.5, 1.5, 3.5" />
      </collisionShapes>
      <destructionevents>
        <PartDestructionEvent targetType="ship" targetParam="maxshield" operation="-" value="100"
                              message="Left side box lost: shield and boost are weaker" />
        <PartDestructionEvent targetType="ship" targetParam="shieldrechargerate" operation="-" value="8" />
        <PartDestructionEvent targetType="ship" targetParam="maxboost" operation="-" value="30" />
        <PartDestructionEvent targetType="ship" targetParam="boostrechargerate" operation="-" value="4" />
      </destructionevents>
    </ShipPart>

    <ShipPart name="sidearmL" position="-11, 0, 6" mass="4000" maxhealth="250"
              damageabsorption="0.8" destroymode="detach">
      <engines>
        <Engine name="engineL" position="0, 0, 7" thrust="200000" />
      </engines>
      <attached>
        <ShipPart name="sidearmLfront" position="0, 0, -9" mass="1500" maxhealth="120"
                  damageabsorption="0.8" destroymode="detach" color="#d9822b">
          <weapons>
            <Weapon name="gunL" position="0, 0, -8" damage="60" firerate="0.8" shotsize="0.8" />
          </weapons>
          <collisionShapes>
            <BoxCollisionShape halfExtents="1.2, 1.2, 3" />
            <CylinderCollisionShape radius="0.5" height="5" position="0, 0, -5.5" pitch="90"
                                    color="#30343c" />
          </collisionShapes>
        </ShipPart>
      </attached>
      <collisionShapes>
        <BoxCollisionShape halfExtents="2.75, 0.5, 2.5" position="4.25, 0, 0" />
        <BoxCollisionShape halfExtents="1.5, 1.5, 6" />
        <CylinderCollisionShape radius="1.3" height="1" position="0, 0, 6.5" pitch="90"
                                color="#30343c" />
      </collisionShapes>
    </ShipPart>

    <ShipPart name="frontR" position="2.6, 0, -16" mass="1500" maxhealth="120"
              damageabsorption="0.8" destroymode="detach">
      <weapons>
        <Weapon name="laserR" position="0, 0, -6" damage="3" firerate="10" shotcolor="#59d9ff" />
      </weapons>
      <collisionShapes>
        <BoxCollisionShape halfExtents="1.2, 0.9, 4" />
        <CylinderCollisionShape radius="0.25" height="2" position="0, 0, -5" pitch="90"
                                color="#30343c" />
      </collisionShapes>
    </ShipPart>

    <ShipPart name="partR" position="5.5, 0, -4" mass="2000" maxhealth="150"
              damageabsorption="0.8" destroymode="detach" color="#d9822b">
      <collisionShapes>
        <BoxCollisionShape halfExtents="1.5, 1.5, 3.5" />
      </collisionShapes>
      <destructionevents>
        <PartDestructionEvent targetType="ship" targetParam="maxshield" operation="-" value="100"
                              message="Right side box lost: shield and boost are weaker" />
        <PartDestructionEvent targetType="ship" targetParam="shieldrechargerate" operation="-" value="8" />
        <PartDestructionEvent targetType="ship" targetParam="maxboost" operation="-" value="30" />
        <PartDestructionEvent targetType="ship" targetParam="boostrechargerate" operation="-" value="4" />
      </destructionevents>
    </ShipPart>

    <ShipPart name="sidearmR" position="11, 0, 6" mass="4000" maxhealth="250"
              damageabsorption="0.8" destroymode="detach">
      <engines>
        <Engine name="engineR" position="0, 0, 7" thrust="200000" />
      </engines>
      <attached>
        <ShipPart name="sidearmRfront" position="0, 0, -9" mass="1500" maxhealth="120"
                  damageabsorption="0.8" destroymode="detach" color="#d9822b">
          <weapons>
            <Weapon name="gunR" position="0, 0, -8" damage="60" firerate="0.8" shotsize="0.8" />
          </weapons>
          <collisionShapes>
            <BoxCollisionShape halfExtents="1.2, 1.2, 3" />
            <CylinderCollisionShape radius="0.5" height="5" position="0, 0, -5.5" pitch="90"
                                    color="#30343c" />
          </collisionShapes>
        </ShipPart>
      </attached>
      <collisionShapes>
        <BoxCollisionShape halfExtents="2.75, 0.5, 2.5" position="-4.25, 0, 0" />
        <BoxCollisionShape halfExtents="1.5, 1.5, 6" />
        <CylinderCollisionShape radius="1.3" height="1" position="0, 0, 6.5" pitch="90"
                                color="#30343c" />
      </collisionShapes>
    </ShipPart>
  </attached>

  <collisionShapes>
    <BoxCollisionShape halfExtents="4, 2, 12" />
    <BoxCollisionShape halfExtents="2, 1, 3" position="0, 3, 6" />
    <CylinderCollisionShape radius="1.8" height="1.5" position="0, 0, 12.5" pitch="90" color="#30343c" />
    <SphereCollisionShape radius="1" position="0, 2, -6" color="#30343c" />
    <SphereCollisionShape radius="1" position="0, -2, 2" color="#30343c" />
  </collisionShapes>
</BigShip>
